// Shrink what is too wide for the page, as far as it stays legible.

const SCALES = [0.96, 0.92, 0.88, 0.84, 0.8, 0.76];
const SMALLEST_CODE = 0.88; // a line that is still too long is wrapped

function sticksOut(block) {
  const room = block.parentElement.getBoundingClientRect().right;
  return block.scrollWidth > block.clientWidth + 1 || block.getBoundingClientRect().right > room + 1;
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

// Returns what would be cut off.
function fit() {
  const listings = shrink('pre', SCALES.filter(scale => scale >= SMALLEST_CODE));
  listings.forEach(listing => listing.classList.add('wrapped'));
  shrink('table, div.math', SCALES);
  return [...document.querySelectorAll('pre, table, div.math, p, li')]
    .filter(sticksOut)
    .map(block => `Too wide, in ${block.closest('section').id}: ${block.textContent.trim().slice(0, 80)}`);
}
