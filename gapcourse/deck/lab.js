// What the other modules need of JupyterLab.

const RUNNING = "gapviz-running";

export let app;
let notebookActions;

export function connect(jupyterlab, actions) {
  app = jupyterlab;
  notebookActions = actions;
}

export const presenting = () => document.body.dataset.jpDeckMode === "presenting";

// On entering a deck, and on leaving it.
export function onSwitching(callback) {
  new MutationObserver(callback).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
}

// Undefined if something else is presented, such as a Markdown file.
export function notebook() {
  const content = app.shell.currentWidget?.content;
  return content?.hasClass("jp-Notebook") ? content : undefined;
}

// The menu's Run All Cells would also go to the last cell.
export async function runAll() {
  const { content, sessionContext } = app.shell.currentWidget;
  const code = content.widgets.filter((cell) => cell.model.type === "code");
  document.body.classList.add(RUNNING);
  try {
    if (!sessionContext.session?.kernel) {
      await sessionContext.changeKernel({ name: content.model.defaultKernelName });
    }
    await notebookActions.runCells(content, code, sessionContext);
  } finally {
    document.body.classList.remove(RUNNING);
  }
}
