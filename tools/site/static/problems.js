// Sphinx's search splits "8.3" at the dot and drops the digits. This finds problems by number.
(() => {
  const listed = document.getElementById('gapviz-problems');
  if (!listed) return;
  const problems = JSON.parse(listed.textContent);
  const searchWords = Search._performSearch;
  Search._performSearch = (query, ...rest) => {
    // NFKC and 。: as a Chinese keyboard types them.
    const numbers = query.normalize('NFKC').replaceAll('。', '.').toUpperCase().match(/\d+\.\w+/g);
    const found = (numbers ?? []).map(it => problems[it.replace(/^0(?=\d)/, '')]).filter(Boolean);
    const results = found.map(it => [it.page, it.title, it.anchor, null, 100, it.page, 'title']);
    return [...searchWords(query, ...rest), ...results];  // the last is shown first
  };
})();
