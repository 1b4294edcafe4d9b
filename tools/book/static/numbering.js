// Write page numbers into the contents and the references, and a head on each page.

const anchorOf = place => place.closest('a').hash.slice(1);
const heads = document.head.appendChild(document.createElement('style'));

// What the book needs the pages of.
function anchors() {
  return ['contents', ...[...document.querySelectorAll('.page')].map(anchorOf)];
}

function brokenLinks() {
  const missing = new Set(anchors().filter(anchor => !document.getElementById(anchor)));
  return [...missing].map(anchor => `The book refers to a page that it does not have: ${anchor}`);
}

function writePageNumbers(numbers) {
  for (const place of document.querySelectorAll('.page')) place.textContent = numbers[anchorOf(place)];
  writeHeads(numbers);
}

// Chromium has no running heads. But it can write the page number in a style of our own, in which
// the "digit" for each page is that page's head. A part's first page has none.
function writeHeads(numbers) {
  const starts = new Map();
  for (const part of document.querySelectorAll('[data-head]')) starts.set(numbers[part.id], part.dataset.head);
  const digits = [];
  let head = '';
  for (let page = 1; page <= 2 * Math.max(...Object.values(numbers)); page++) {
    head = starts.get(page) ?? head;
    digits.push(JSON.stringify(starts.has(page) ? '' : head));
  }
  heads.textContent = `@counter-style heads { system: fixed; symbols: ${digits.join(' ')} }`;
}
