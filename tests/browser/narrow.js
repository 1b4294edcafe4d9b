// What a reader cannot see, and is not told about, in a narrow window.
article => {
  article.querySelectorAll('details').forEach(folded => folded.open = true);
  const flaws = [];
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) flaws.push('the page scrolls sideways');
  const edge = document.documentElement.clientWidth;
  for (const part of article.querySelectorAll('mjx-math, table, td, img, code, textarea, button, pre > span')) {
    const box = part.getBoundingClientRect();
    const frame = part.closest('.scrolls');
    // A sign at the foot comes too late, and may be many screens away.
    const isSigned = frame && getComputedStyle(frame, '::before').content.includes('scroll');
    const isCut = box.right > Math.min(edge, part.closest('td')?.getBoundingClientRect().right ?? edge) + 3;
    const start = (part.closest('div.math, td') ?? article).getBoundingClientRect().left;
    if (box.width && (isCut && !isSigned || box.left < start - 3))
      flaws.push(`cut off: ${part.tagName} in ${part.closest('td, p, div').textContent.slice(0, 60)}`);
  }
  for (const table of article.querySelectorAll('.pst-scrollable-table-container > table')) {
    const isLong = table.getBoundingClientRect().height > innerHeight;
    const isOfWords = /(\p{Letter}{2,} ){3}\p{Letter}{2}/u.test(table.tBodies[0].textContent);
    if (isLong && isOfWords && table.parentElement.scrollWidth > table.parentElement.clientWidth + 2)
      flaws.push(`a long table of words scrolls: ${table.textContent.slice(0, 60)}`);
  }
  return flaws;
}
