// The clicker goes through a picture's views before it turns the slide. The count is kept in the
// page and never waits for the kernel, which may be busy or dead.
import { app, notebook } from "./lab.js";

export const FORWARD = { command: "deck:forward", step: 1 };
export const BACK = { command: "deck:back", step: -1 };
const DEAD = "jupyter-widgets-disconnected";
const EMPTY_GAME = -1; // comes before the first view, so that the room can play

// By a picture's first button or caption, so that running its cell again starts a new count.
const counts = new WeakMap();

class Views {
  constructor(cell) {
    this.cell = cell;
    this.buttons = [...cell.querySelectorAll(".live-views button")];
    this.captions = [...cell.querySelectorAll(".still-sentence:has(> b)")];
    this.isLive = this.buttons.length > 0 && !this.buttons[0].closest(`.${DEAD}`);
    const isGame = this.isLive && cell.querySelector(".live-controls button.mod-primary");
    this.first = isGame ? EMPTY_GAME : 0;
    this.last = (this.isLive ? this.buttons : this.captions).length - 1;
    this.key = this.buttons[0] ?? this.captions[0];
  }

  // After a reload there is no count, but the kernel has marked the button of its view.
  get current() {
    const marked = this.buttons.findIndex((button) => button.querySelector(".fa-circle"));
    return Math.max(counts.get(this.key) ?? marked, this.first);
  }

  has(view) {
    return this.key !== undefined && this.first <= view && view <= this.last;
  }

  show(view) {
    if (!this.has(view)) return;
    if (view === EMPTY_GAME && this.current === EMPTY_GAME) return; // the room's game stays
    if (view === EMPTY_GAME) this.emptyTheGame();
    else if (this.isLive) this.buttons[view].click();
    counts.set(this.key, view);
    this.hideOtherStills();
  }

  emptyTheGame() {
    if (this.current > 0) this.buttons[0].click(); // a game starts with this view's opponent
    const buttons = [...this.cell.querySelectorAll(".live-controls button")];
    const reset = buttons.findLast((button) => button.textContent.trim() === "reset");
    // A busy kernel may not have enabled it yet.
    const wasDisabled = reset.disabled;
    reset.disabled = false;
    reset.click();
    reset.disabled = wasDisabled;
  }

  hideOtherStills() {
    const shown = Math.max(this.current, 0);
    this.captions.forEach((caption, view) => {
      const output = caption.closest(".jp-OutputArea-child");
      for (const part of [output.previousElementSibling, output]) {
        part?.classList.toggle("gapviz-other-view", view !== shown);
      }
    });
  }
}

export const showOneStill = (cell) => new Views(cell).hideOtherStills();

// Widgets notice by themselves that their kernel has restarted, but not that it has gone.
export function markDeadControls({ node, sessionContext }) {
  const kernel = sessionContext.session?.kernel;
  if (kernel && kernel.status !== "dead") return;
  for (const controls of node.querySelectorAll(".live-controls")) controls.classList.add(DEAD);
}

export async function advance({ command, step }) {
  const cell = notebook()?.activeCell;
  const here = cell && new Views(cell.node);
  if (here?.has(here.current + step)) return here.show(here.current + step);
  await app.commands.execute(command);
  if (notebook()?.activeCell === cell) return; // there is no slide on that side
  const there = new Views(notebook().activeCell.node);
  there.show(step > 0 ? there.first : there.last);
}

export function countClicks() {
  window.addEventListener("click", ({ target }) => {
    const button = target.closest?.(".jp-Cell .live-views button");
    if (!button) return;
    const views = new Views(button.closest(".jp-Cell"));
    counts.set(views.key, views.buttons.indexOf(button));
    views.hideOtherStills();
  });
}
