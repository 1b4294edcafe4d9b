"""How a notebook looks while it is presented. `make notebooks` puts this into its metadata."""

PRESENTING = "body[data-jp-deck-mode='presenting'] &"
# jupyterlab-fonts splits a selector at every comma, even inside quotes.
RULES = {
    ".jp-WindowedPanel-inner": {"max-width": "none", "width": "100%", "margin": "0", "left": "0"},
    ".jp-Cell:not(.jp-deck-mod-onscreen)": {"display": "none"},
    ".jp-Cell": {
        "--jp-content-font-size1": "28px",
        "--jp-content-font-size4": "36px",
        "--jp-content-font-size5": "44px",
        "--jp-code-font-size": "19px",
        "padding": "16px 50px 0 30px",
    },
    ".jp-RenderedMarkdown blockquote": {"margin": "0.6em 0"},
    ".jp-OutputArea-output.jp-RenderedText pre": {"font-size": "24px"},
    ".jp-RenderedMarkdown table": {"font-size": "24px"},
    ".jp-OutputArea-output.jp-RenderedHTMLCommon": {"font-size": "21px"},
    ".jp-OutputArea-output.jp-RenderedHTMLCommon code": {"font-size": "19px"},
    ".jp-InputArea-editor .cm-editor": {"font-size": "19px"},
    ".jp-CodeCell:not([data-jpf-cell-tags*='show-code']) .jp-Cell-inputWrapper": {
        "display": "none"
    },
    ".jp-InputPrompt": {"display": "none"},
    ".jp-OutputPrompt": {"display": "none"},
    ".jp-Collapser": {"display": "none"},
    ".jp-cell-toolbar": {"display": "none"},
    ".jp-OutputArea img": {
        "width": "auto",
        "height": "auto",
        "max-width": "1120px !important",
        "max-height": "520px",
    },
    ".jp-CodeCell[data-jpf-cell-tags*='show-code'] img": {"max-height": "420px"},
    ".jp-OutputArea p[style]": {"font-size": "22px !important", "max-width": "none !important"},
    ".live-controls": {"--jp-widgets-font-size": "20px", "max-width": "1120px !important"},
}
SLIDE_STYLES = {f"{PRESENTING} {selector}": rule for selector, rule in RULES.items()}
