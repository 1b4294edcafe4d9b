// In notebooks of earlier releases, a stored caption says itself how to get the controls.
// Styles cannot read words, so such cells get a class, and the advice is not given twice.
import { app, notebook } from "./lab.js";

function hasAdvice({ outputs }) {
  const stored = Array.from({ length: outputs?.length ?? 0 }, (_, place) => outputs.get(place));
  return stored.some(({ data }) => /still-sentence.*Run All Cells/.test(data["text/html"]));
}

export function markOldCaptions() {
  app.shell.currentChanged?.connect(async () => {
    const opened = notebook();
    await opened?.parent.context?.ready;
    for (const cell of opened?.widgets ?? []) {
      cell.toggleClass("gapviz-old-caption", hasAdvice(cell.model));
    }
  });
}
