// A deck keeps its place on entering, on leaving and through a reload.
import { focusSlide } from "./keys.js";
import { app, notebook, onSwitching, presenting } from "./lab.js";

const DECK_SETTINGS = "@deathbeds/jupyterlab-deck:plugin";
const PLACE = "gapviz-deck-place";
const LONGEST_PAUSE = 60 * 60 * 1000; // after an hour with no key, the lecture is over

let lastUsed;

// From a cell after the last slide, the deck would show an empty screen.
function onEntering() {
  lastUsed = Date.now();
  if (!notebook()) return;
  const kinds = notebook().widgets.map((cell) => cell.model.getMetadata("slideshow")?.slide_type);
  const lastSlide = kinds.findLastIndex((kind) => kind !== "skip");
  focusSlide();
  notebook().activeCellIndex = Math.min(notebook().activeCellIndex, lastSlide);
}

async function onLeaving() {
  focusSlide();
  // If JupyterLab started in a deck, it measured the status bar with no height.
  for (const bar of app.shell.widgets("bottom")) bar.parent.fit();
  await new Promise(requestAnimationFrame); // until the other cells have their sizes again
  await notebook()?.scrollToItem(notebook().activeCellIndex, "start");
}

function rememberPlace() {
  if (!presenting() || !notebook()) return;
  const path = app.shell.currentWidget.context.path;
  const place = { path, cell: notebook().activeCellIndex, lastUsed };
  sessionStorage.setItem(PLACE, JSON.stringify(place));
}

// Where this tab was before a reload, if that came in the middle of a lecture.
function takePlace() {
  const place = JSON.parse(sessionStorage.getItem(PLACE));
  sessionStorage.removeItem(PLACE);
  return place && Date.now() - place.lastUsed < LONGEST_PAUSE ? place : undefined;
}

async function resume(place) {
  await app.restored;
  const panel = await app.commands.execute("docmanager:open", { path: place.path });
  await panel.context.ready;
  panel.content.activeCellIndex = place.cell;
  await app.commands.execute("deck:start");
}

// A deck that was left on starts by itself, and saves that it is on. If it is stopped before
// it has heard of that save, the news starts it again.
function stopOnceStarted(settings) {
  settings.changed.connect(function stop() {
    settings.changed.disconnect(stop);
    setTimeout(() => app.commands.execute("deck:stop"));
  });
}

export async function keepPlace(registry) {
  window.addEventListener("keydown", () => (lastUsed = Date.now()), { capture: true });
  window.addEventListener("pagehide", rememberPlace);
  onSwitching(() => (presenting() ? onEntering() : onLeaving()));

  const settings = await registry.load(DECK_SETTINGS);
  const place = takePlace();
  if (place) resume(place);
  else if (settings.user.active) stopOnceStarted(settings);
}
