// Sphinx's search drops the digits of "8.3", and takes a Chinese phrase for one word.
(() => {
  const listed = document.getElementById('gapviz-search');
  if (!listed) return;
  const entries = JSON.parse(listed.textContent);

  function matching(query) {
    const typed = query.normalize('NFKC').replaceAll('。', '.');  // as by a Chinese keyboard
    const numbers = typed.toUpperCase().match(/(0|[1-9]\d*)\.\w+/g) ?? [];
    const words = typed.match(/\p{Script=Han}+/gu) ?? [];
    return entries.filter(entry => numbers.includes(entry.number) || words.some(word => entry.chinese?.includes(word)));
  }

  const searchWords = Search._performSearch;
  Search._performSearch = (query, ...rest) => {
    const results = matching(query).map(entry => [entry.page, entry.title, `#${entry.id}`, null, 100, entry.page, 'title']);
    return [...searchWords(query, ...rest), ...results.reverse()];  // the last is shown first
  };
})();
