"""The styles of a notebook while it is presented. `make notebooks` puts them into its metadata."""

PRESENTING = "body[data-jp-deck-mode='presenting'] &"
# gapcourse/deck/layout.js raises these two as far as a slide has room.
CODE_SIZE = "var(--gapviz-code-size, 19px)"
PRINT_SIZE = "var(--gapviz-print-size, 22px)"
# jupyterlab-fonts splits a selector at every comma, even inside quotes.
RULES = {
    ".jp-WindowedPanel-outer::after": {"display": "none !important"},  # room to scroll past the end
    ".jp-Cell:not(.jp-deck-mod-onscreen)": {"display": "none"},
    ".jp-Cell": {
        "--jp-content-font-size1": "28px",
        "--jp-content-font-size4": "36px",
        "--jp-content-font-size5": "44px",
        "--jp-code-font-size": "19px",
        "padding": "0 16px",
    },
    ".jp-RenderedMarkdown blockquote": {"margin": "0.6em 0"},
    ".jp-OutputArea-output.jp-RenderedText pre": {
        "font-size": PRINT_SIZE,
        "word-break": "normal",
    },
    ".jp-RenderedMarkdown table": {"font-size": "24px"},
    ".jp-OutputArea-output.jp-RenderedHTMLCommon": {"font-size": "22px"},
    ".gapviz-write-up > p": {"margin": "0 0 0.4em"},
    ".gapviz-write-up mjx-container[display]": {"margin": "0.4em 0 !important"},
    ".gapviz-steps > .gapviz-more": {"display": "none"},
    ".gapviz-example": {"display": "none"},
    ".gapviz-steps td:nth-child(4)": {"width": "26% !important"},
    ".jp-OutputArea-output.jp-RenderedHTMLCommon code": {"font-size": "19px"},
    ".jp-Cell .jp-RenderedHTMLCommon pre code": {"font-size": CODE_SIZE},
    ".jp-Cell .jp-RenderedHTMLCommon pre": {"margin": "0.5em 0"},
    ".jp-InputArea-editor .cm-editor": {"font-size": CODE_SIZE},
    ".jp-CodeCell:not([data-jpf-cell-tags*='show-code']) .jp-Cell-inputWrapper": {
        "display": "none"
    },
    ".jp-InternalAnchorLink": {"display": "none"},
    ".jp-InputPrompt": {"display": "none"},
    ".jp-OutputPrompt": {"display": "none"},
    ".jp-OutputArea-promptOverlay": {"display": "none"},  # it would cover the first button
    ".jp-Collapser": {"display": "none"},
    ".jp-cell-toolbar": {"display": "none"},
    ".jp-OutputArea img": {
        "width": "auto",
        "height": "auto",
        "max-height": "540px",
    },
    ".jp-CodeCell[data-jpf-cell-tags*='show-code'] img": {"max-height": "420px"},
    ".jp-OutputArea p[style]": {"font-size": "22px !important", "max-width": "none !important"},
    ".live-controls .widget-slider": {
        "max-width": "680px !important",
        "flex-basis": "auto !important",
    },
    ".live-controls": {"--jp-widgets-font-size": "20px", "max-width": "none !important"},
}
SLIDE_STYLES = {f"{PRESENTING} {selector}": rule for selector, rule in RULES.items()}
