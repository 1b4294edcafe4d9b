"""From submitted notebooks to a table of marks. Start at marks.py."""
