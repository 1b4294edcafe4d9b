"""What runs inside the browser, beside gapviz. It imports nothing else of the tools."""
