// Fit a slide to the screen: a picture gives up the room that is missing, and code takes what is left.
import { removeHeading, showHeading } from "./heading.js";
import { app, notebook, onSwitching, presenting } from "./lab.js";
import { markDeadControls, showOneStill } from "./views.js";

const PICTURE_WIDTH = "--gapviz-picture-width";
const NARROWEST_PICTURE = 600; // in pixels, as are the sizes of type
const LARGEST_CODE = 30;
// A chapter's own styles read these variables. See tools/slides.py.
const CODE = [
  { variable: "--gapviz-code-size", selector: ".cm-scroller, .jp-RenderedHTMLCommon pre" },
  { variable: "--gapviz-print-size", selector: ".jp-RenderedText pre" },
];

function shown(slide, selector) {
  const parts = slide.querySelectorAll(`.jp-deck-mod-visible :is(${selector})`);
  return [...parts].filter((part) => part.offsetParent);
}

function excessHeight(slide) {
  const { marginTop, marginBottom } = getComputedStyle(slide.closest(".jp-Notebook"));
  const room = innerHeight - parseFloat(marginTop) - parseFloat(marginBottom);
  return slide.getBoundingClientRect().height - room;
}

function shrinkPicture(slide, picture) {
  const excess = excessHeight(slide);
  const { width, height } = picture.getBoundingClientRect();
  if (excess <= 0 || !height) return;
  const narrower = Math.floor((width * (height - excess)) / height);
  slide.style.setProperty(PICTURE_WIDTH, `${Math.max(narrower, NARROWEST_PICTURE)}px`);
}

function isTooWide(block) {
  block.classList.add("gapviz-unwrapped");
  const width = Math.max(block.scrollWidth, block.offsetWidth);
  const room = Math.min(block.offsetWidth, block.parentNode.clientWidth);
  block.classList.remove("gapviz-unwrapped");
  return width > room;
}

// By one pixel, if there is room for that.
function grows(slide, { variable, selector }) {
  const blocks = shown(slide, selector);
  if (!blocks.length) return false;
  const type = blocks[0].querySelector("code") ?? blocks[0];
  const size = parseFloat(slide.style.getPropertyValue(variable) || getComputedStyle(type).fontSize);
  if (size >= LARGEST_CODE) return false;
  slide.style.setProperty(variable, `${size + 1}px`);
  if (excessHeight(slide) <= 0 && !blocks.some(isTooWide)) return true;
  slide.style.setProperty(variable, `${size}px`);
  return false;
}

function growCode(slide) {
  let growing = CODE;
  while (growing.length) growing = growing.filter((kind) => grows(slide, kind));
}

function layOut() {
  if (!presenting() || !notebook()?.activeCell) return removeHeading();
  const slide = notebook().viewportNode;
  const panel = notebook().parent;
  markDeadControls(panel);
  showOneStill(notebook().activeCell.node);
  showHeading(notebook());

  panel.removeClass("gapviz-crowded");
  slide.style.removeProperty(PICTURE_WIDTH);
  for (const { variable } of CODE) slide.style.removeProperty(variable);
  const [picture] = shown(slide, ".jp-OutputArea img");
  if (picture) shrinkPicture(slide, picture);
  else growCode(slide);
  panel.toggleClass("gapviz-crowded", excessHeight(slide) > 0);
}

let nextFrame;

function layOutSoon() {
  cancelAnimationFrame(nextFrame);
  nextFrame = requestAnimationFrame(layOut);
}

const sizes = new ResizeObserver(layOutSoon);
const contents = new MutationObserver(layOutSoon);

function watchTheDeck() {
  sizes.disconnect();
  contents.disconnect();
  layOutSoon();
  if (!presenting() || !notebook()) return;
  sizes.observe(notebook().parent.node);
  sizes.observe(notebook().viewportNode);
  contents.observe(notebook().viewportNode, { subtree: true, childList: true, characterData: true });
  notebook().activeCellChanged.connect(layOutSoon); // connecting twice does nothing
  notebook().parent.sessionContext.kernelChanged.connect(layOutSoon);
}

export function layOutSlides() {
  onSwitching(watchTheDeck);
  app.shell.currentChanged?.connect(watchTheDeck);
}
