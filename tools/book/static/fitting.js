// Shrink what is too wide for the page, as far as it stays legible, and line up the tables.

const SCALES = [0.96, 0.92, 0.88, 0.84, 0.8, 0.76];
const SMALLEST_CODE = 0.88; // a line that is still too long is wrapped
const PAGE = 250 / 25.4 * 96; // the 250 mm between the margins, in pixels

function sticksOut(block) {
  const room = block.parentElement.getBoundingClientRect().right;
  const overflows = element => element.scrollWidth > element.clientWidth + 1;
  return [block, ...block.querySelectorAll('.line')].some(overflows)
    || block.getBoundingClientRect().right > room + 1;
}

// All blocks take each step together, because every new layout of the book is slow.
function shrink(selector, scales) {
  let wide = [...document.querySelectorAll(selector)].filter(sticksOut);
  for (const scale of scales) {
    wide.forEach(block => block.style.setProperty('--scale', scale));
    wide = wide.filter(sticksOut);
  }
  return wide;
}

// A cell is as high as its row. Only a block inside it tells the place and size of its content.
function wrapContent(cell) {
  const content = document.createElement('div');
  content.append(...cell.childNodes);
  cell.append(content);
}

// Where a proof's formulas are short, its reasons get the room.
function widenReasons() {
  const tables = [...document.querySelectorAll('.gapviz-steps > table')];
  const formulaHeight = table =>
    [...table.querySelectorAll('td:nth-child(3) > div')].reduce((sum, formula) => sum + formula.offsetHeight, 0);
  const before = tables.map(formulaHeight);
  tables.forEach(table => table.classList.add('wide-reasons'));
  const squeezed = tables.filter((table, index) => formulaHeight(table) > before[index]);
  squeezed.forEach(table => table.classList.remove('wide-reasons'));
}

// On the screen, the cells of a row share a baseline. In print, Chromium puts each at the top.
function pinBaselines() {
  const contents = [...document.querySelectorAll('td > div')];
  const top = element => element.getBoundingClientRect().top;
  const drops = contents.map(content => top(content) - top(content.parentElement));
  contents.forEach((content, index) => {
    content.parentElement.style.verticalAlign = 'top';
    content.parentElement.style.paddingTop = `${drops[index]}px`;
  });
}

// A tall one may leave its introduction behind. Together they could leave half a page empty.
function keepShortTablesWhole() {
  const tables = [...document.querySelectorAll('table')];
  const heights = tables.map(table => table.offsetHeight);
  tables.forEach((table, index) => {
    table.classList.toggle('whole', heights[index] < PAGE / 2);
    table.classList.toggle('tall', heights[index] > PAGE / 3);
  });
}

// Returns what would be cut off.
function fit() {
  const listings = shrink('pre', SCALES.filter(scale => scale >= SMALLEST_CODE));
  listings.forEach(listing => listing.classList.add('wrapped'));
  document.querySelectorAll('td').forEach(wrapContent);
  widenReasons();
  shrink('table, div.math', SCALES);
  pinBaselines();
  keepShortTablesWhole();
  return [...document.querySelectorAll('pre, table, div.math, p, li')]
    .filter(sticksOut)
    .map(block => `Too wide, in ${block.closest('section').id}: ${block.textContent.trim().slice(0, 80)}`);
}
