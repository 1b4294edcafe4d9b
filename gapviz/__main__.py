"""`python -m gapviz` is the `gapviz` command. No other file of gapviz imports gapcourse."""

from gapcourse.cli import main

main()
