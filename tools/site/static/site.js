// Every page loads this, as a plain script: a page that is opened from a file may load no module.
(() => {
  const SCROLLERS = `.bd-article :is(p, div.math, .gapviz-proof, .gapviz-proof td, .gapviz-game, .editor,
    .pst-scrollable-table-container, pre)`;

  // A phone hides its scroll bars, so whatever is too wide says so in words, at its top.
  function markWideParts() {
    const parts = [...document.querySelectorAll(SCROLLERS)];
    const wide = parts.map(part => part.scrollWidth > part.clientWidth + 2);
    parts.forEach((part, place) => part.classList.toggle('scrolls', wide[place]));
  }

  let isDue = false;
  function markSoon() {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      markWideParts();
    });
  }

  // The theme leaves a list of contents open over the section that was chosen.
  addEventListener('click', ({target}) => target.closest('a[href]')?.closest('dialog')?.close());

  const article = document.querySelector('.bd-article');
  if (!article) return;
  new ResizeObserver(markSoon).observe(article);
  new MutationObserver(markSoon).observe(article, {childList: true, subtree: true});
  document.fonts.addEventListener('loadingdone', markSoon);

  if (!document.getElementById('gapviz-chapter')) return;
  if (location.protocol == 'file:') {
    article.querySelector('h1').insertAdjacentHTML('afterend', `<p class="page-note">
      This page was opened as a file, so it is for reading. To run its proofs and exercises,
      <a href="site.html">serve the site</a>, or use JupyterLab.</p>`);
  } else {
    article.classList.add('served');
    import('./live/page.js');
  }
})();
