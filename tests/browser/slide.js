// What is wrong with a slide on a projector.
cell => {
  const smallest = 18;  // pixels, on a screen 720 high
  const flaws = [];
  const section = document.querySelector('.gapviz-heading');
  const heading = cell.querySelector('h1, h2, h3, h4') ?? section;
  if (!heading?.innerText.trim()) flaws.push('no heading');
  if (section?.innerText.includes('$')) flaws.push('the heading is not typeset');
  if (section && section.scrollWidth > section.clientWidth) flaws.push('the heading is too long');
  if (section?.getBoundingClientRect().bottom > cell.getBoundingClientRect().top + 1)
    flaws.push('the heading covers the slide');
  const pictures = [...cell.querySelectorAll('.jp-OutputArea img')].filter(picture => picture.offsetParent);
  if (pictures.length > 1 && cell.querySelector('.still-sentence')) flaws.push('several views at once');
  for (const picture of pictures)
    if (Math.abs(picture.width / picture.height - picture.naturalWidth / picture.naturalHeight) > 0.02)
      flaws.push('a picture is out of shape');
  for (const part of cell.querySelectorAll('p, li, td, pre, img, h1, h2, button, mjx-math, .cm-line, .widget-readout')) {
    const box = part.getBoundingClientRect(), what = `${part.tagName} ${part.textContent.slice(0, 40)}`;
    if (!box.width || !box.height || !part.checkVisibility() || part.closest('mjx-assistive-mml')) continue;
    const past = Math.max(-box.top, -box.left, box.bottom - innerHeight, box.right - innerWidth);
    if (past > 0) flaws.push(`${Math.round(past)} px off the screen: ${what}`);
    const size = parseFloat(getComputedStyle(part).fontSize);
    if (part.textContent.trim() && size < smallest) flaws.push(`${size} px text: ${what}`);
  }
  const frames = '.jp-OutputArea-output, .jp-RenderedMarkdown, pre, .cm-scroller, .jupyter-widgets:has(.live-frame)';
  for (const part of cell.querySelectorAll(frames))
    if (part.scrollWidth > part.clientWidth + 2) flaws.push('scrolls sideways');
  for (const track of cell.querySelectorAll('.noUi-base'))
    if (track.offsetParent && track.clientWidth < 70) flaws.push('a slider is too short to drag');
  for (const control of cell.querySelectorAll('.live-controls button, .noUi-handle')) {
    if (!control.offsetParent) continue;  // its kernel is gone
    const box = control.getBoundingClientRect();
    if (!control.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2)))
      flaws.push('a control is covered');
  }
  const page = cell.closest('.jp-WindowedPanel-outer');
  if (page.scrollHeight > page.clientHeight + 2) flaws.push('the page scrolls');
  if (!cell.innerText.trim() && !cell.querySelector('img')) flaws.push('empty');
  return flaws.slice(-2);
}
