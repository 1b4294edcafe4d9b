"""The `gapviz` command: a reader's folder, JupyterLab and its decks, handouts and marking."""
