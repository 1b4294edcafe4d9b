"""From handout to marks, and a reader's own progress."""
