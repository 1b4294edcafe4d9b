// The keys of a deck. Shortcuts in the settings cannot do this: a slider sees a key before they do,
// and any other list of shortcuts replaces them.
import { app, notebook, presenting, runAll } from "./lab.js";
import { BACK, FORWARD, advance } from "./views.js";

const BLANK = "gapviz-blank";
const CONTROLS = ".noUi-handle, select, button:enabled, a[href], summary";
const TURNS = {
  PageDown: FORWARD,
  ArrowRight: FORWARD,
  ArrowDown: FORWARD,
  Space: FORWARD,
  Enter: FORWARD,
  PageUp: BACK,
  ArrowLeft: BACK,
  ArrowUp: BACK,
  "Shift+Space": BACK,
};

const unblank = () => document.body.classList.remove(BLANK);

function nameOf(event) {
  const held = { Ctrl: event.ctrlKey || event.metaKey, Alt: event.altKey, Shift: event.shiftKey };
  const modifiers = Object.keys(held).filter((modifier) => held[modifier]);
  return [...modifiers, event.key === " " ? "Space" : event.key].join("+");
}

export function focusSlide() {
  unblank();
  const menu = document.activeElement?.closest("select");
  menu?.replaceWith(menu); // closes it, for which there is no method
  document.activeElement?.blur();
  if (!notebook()) return;
  notebook().mode = "command";
  if (notebook().activeCell?.model.type === "markdown") notebook().activeCell.rendered = true;
  notebook().activeCell?.node.focus({ preventScroll: true });
}

function turn(direction) {
  focusSlide(); // in edit mode, each text cell on the way would open as its source
  advance(direction);
}

function toggleBlank() {
  const wasBlank = document.body.classList.contains(BLANK);
  focusSlide();
  document.body.classList.toggle(BLANK, !wasBlank);
}

// The browser's own Tab goes on to the unseen toolbar, where Enter would cut the cell.
function focusNextControl(backwards) {
  const all = document.querySelectorAll(`.jp-deck-mod-visible :is(${CONTROLS})`);
  const controls = [...all].filter((control) => control.offsetParent);
  if (backwards) controls.reverse();
  const next = controls.indexOf(document.activeElement.closest(CONTROLS)) + 1;
  focusSlide();
  controls[next % controls.length]?.focus();
}

// A clicker sends a place on the keyboard, which has another sign in some layouts.
function isBlankKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  return ["b", "B", "."].includes(event.key) || ["KeyB", "Period"].includes(event.code);
}

// These would split the cell, or take the cursor into the next one.
function leavesTheEditor(key, target) {
  if (!target.closest(".jp-Cell-inputArea")) return false;
  if (target.closest(".jp-mod-completer-active")) return false;
  const editor = notebook().activeCell.editor;
  const cursor = editor.getOffsetAt(editor.getCursorPosition());
  if (key.endsWith("ArrowUp")) return cursor === 0;
  if (key.endsWith("ArrowDown")) return cursor === editor.model.sharedModel.getSource().length;
  return /^Ctrl\+Shift\+[-_]$/.test(key);
}

const nothing = () => {};
const FOR_THE_PAGE = "the focused element and JupyterLab get the key";
const FOR_THE_BROWSER = "the key does only what it does on any web page";

// A clicker closes mere news, such as that the kernel has died. It answers no question.
function meaningInDialog(key) {
  const buttons = document.querySelectorAll(".jp-Dialog-footer button");
  const isFromAClicker = /^(Page|Arrow)/.test(key);
  const isNews = buttons.length === 1 && !document.querySelector(".jp-Dialog :is(input, select)");
  return isFromAClicker && isNews ? () => buttons[0].click() : FOR_THE_PAGE;
}

// What a key does in a deck. The first rule that fits decides.
function meaningOf(event) {
  const key = nameOf(event);
  const target = event.target;
  if (key === "F5" || key === "Shift+F5") return nothing; // a clicker's start button
  if (document.querySelector(".jp-Dialog")) return meaningInDialog(key);
  if (key === "PageDown" || key === "PageUp") return () => turn(TURNS[key]);
  if (key === "Shift+Escape") return () => app.commands.execute("deck:stop");
  if (key === "Ctrl+s" || target.closest(".lm-Menu")) return FOR_THE_PAGE;
  if (key === "Ctrl+Shift+Enter" && notebook()) return runAll;
  // Shift+Enter and Alt+Enter would also move on, or add a cell.
  if (key.endsWith("+Enter") && notebook()) return () => app.commands.execute("notebook:run-cell");

  if (target.matches(".widget-readout")) {
    if (key === "Escape") return focusSlide;
    if (key.toLowerCase() === "b") return toggleBlank; // no number has it
  }
  if (target.isContentEditable || target.matches("input, textarea")) {
    return leavesTheEditor(key, target) ? nothing : FOR_THE_PAGE;
  }

  if (isBlankKey(event)) return toggleBlank;
  if (key === "Escape") return focusSlide; // a clicker's stop button, too easy to hit
  if (key === "Tab" || key === "Shift+Tab") return () => focusNextControl(event.shiftKey);
  if (target.matches(".noUi-handle") && /^(Arrow|Home|End)/.test(key)) return FOR_THE_PAGE;
  if (target.closest("select")) return FOR_THE_BROWSER;
  if (target.matches("button, summary") && /^(Enter|Space)$/.test(key)) return FOR_THE_BROWSER;
  if (target.matches("a") && key === "Enter") return FOR_THE_BROWSER;
  if (key in TURNS) return () => turn(TURNS[key]);
  return FOR_THE_BROWSER; // so none of JupyterLab's shortcuts edits the chapter
}

function onKey(event) {
  if (!presenting()) return;
  const meaning = meaningOf(event);
  if (meaning === FOR_THE_PAGE) return;
  event.stopPropagation();
  if (meaning === FOR_THE_BROWSER) return;
  event.preventDefault();
  meaning();
}

// It would open a text slide as its source.
function onDoubleClick(event) {
  if (presenting() && event.target.closest(".jp-MarkdownCell")) event.stopPropagation();
}

export function listenForKeys() {
  window.addEventListener("keydown", onKey, { capture: true });
  window.addEventListener("dblclick", onDoubleClick, { capture: true });
  window.addEventListener("click", unblank);
}
