// A slide with no heading of its own gets that of its section.

const CODE_BLOCK = /^ *(```|~~~)[^]*?^ *\1/gm;
const HEADING = /^#{1,6} +(.+)$/gm;
const OWN_HEADING = ".jp-deck-mod-visible :is(h1, h2, h3, h4, h5, h6)";

const heading = Object.assign(document.createElement("header"), { className: "gapviz-heading" });
let shownSource;

// From the source, for a skipped cell may not have been rendered yet.
function sectionOf(notebook) {
  const before = notebook.widgets.slice(0, notebook.activeCellIndex);
  const texts = before.filter((cell) => cell.model.type === "markdown");
  const sources = texts.map((cell) => cell.model.sharedModel.getSource().replace(CODE_BLOCK, ""));
  return sources.flatMap((source) => [...source.matchAll(HEADING)]).at(-1)?.[1];
}

async function render(source, rendermime) {
  const renderer = rendermime.createRenderer("text/markdown");
  await renderer.renderModel(rendermime.createModel({ data: { "text/markdown": `## ${source}` } }));
  const title = renderer.node.querySelector("h2");
  renderer.dispose();
  if (source !== shownSource) return; // the slide has turned again
  title.querySelector(".jp-InternalAnchorLink")?.remove();
  heading.replaceChildren(...title.childNodes);
  rendermime.latexTypesetter?.typeset(heading);
}

export function removeHeading() {
  heading.remove();
  heading.replaceChildren();
  shownSource = undefined;
}

export function showHeading(notebook) {
  const source = notebook.node.querySelector(OWN_HEADING) ? undefined : sectionOf(notebook);
  if (!source) return removeHeading();
  if (heading.parentNode !== notebook.parent.node) notebook.parent.node.append(heading);
  if (source === shownSource) return;
  shownSource = source;
  render(source, notebook.rendermime);
}
