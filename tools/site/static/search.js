// Sphinx's search drops the digits of "8.3", takes a Chinese phrase for one word, and cuts its excerpts
// in the middle of formulas. So it only finds the pages, and they are listed here, after our own entries.
(() => {
  const listed = document.getElementById('gapviz-search');
  if (!listed) return;
  const {entries, chapters} = JSON.parse(listed.textContent);
  const WORDS_BEFORE = 12;
  const WORDS_AFTER = 24;
  const WORD = /(?:\\\(.*?\\\)|\S)+/gs;  // a formula is never cut
  const FORMULA = /\\\(.*?\\\)/gs;

  const stemmer = new Stemmer();
  const wordsOf = text => text.toLowerCase().match(/\p{Script=Han}+|[\p{Script=Latin}\d]+/gu) ?? [];
  const stemsOf = text => wordsOf(text).map(word => stemmer.stemWord(word));
  const isChinese = word => /\p{Script=Han}/u.test(word);

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function problemsFor(query) {
    const numbers = query.toUpperCase().match(/(0|[1-9]\d*)\.\w+/g) ?? [];
    return entries.filter(entry => numbers.includes(entry.number));
  }

  // The term itself, then the term in another form, then the terms that contain it.
  function termsFor(query) {
    const stems = stemsOf(query);
    if (!stems.length) return [];
    const tests = [
      names => names.some(name => String(wordsOf(name)) == String(wordsOf(query))),
      names => names.some(name => String(stemsOf(name)) == String(stems)),
      names => stems.every(stem => names.flatMap(stemsOf).includes(stem)),
      names => stems.filter(isChinese).some(word => names.some(name => name.includes(word))),
    ];
    const terms = entries.filter(entry => entry.names).sort((a, b) => a.names[0].length - b.names[0].length);
    return [...new Set(tests.flatMap(test => terms.filter(term => test(term.names))))];
  }

  const link = (page, anchor, title) => element('a', {href: `${page}.html${anchor}`}, title);
  const itemFor = entry => element('li', {}, link(entry.page, `#${entry.id}`, entry.title));

  async function addExcerpt(item, ...parts) {
    const excerpt = item.appendChild(element('p', {className: 'context'}, ...parts));
    await MathJax.startup.promise;
    await MathJax.typesetPromise([excerpt]);
  }

  function termItem(term) {
    const item = itemFor(term);
    item.className = 'definition';
    addExcerpt(item, element('span', {innerHTML: term.definition}));
    const links = term.chapters.map(number => link(chapters[number].page, '', chapters[number].title));
    const listOfLinks = links.flatMap(chapter => ['; ', chapter]).slice(1);
    item.append(element('p', {className: 'explained'}, 'Explained in ', ...listOfLinks));
    return item;
  }

  // From the first paragraph that has the most of the words.
  function excerptOf(part, stems) {
    const stemsIn = text => stemsOf(text.replace(FORMULA, ' ')).filter(stem => stems.has(stem));
    const blocks = ['p:not(.admonition-title, .play p)', 'td, pre'].flatMap(kind => [...part.querySelectorAll(kind)]);
    const texts = blocks.map(block => block.textContent).filter(text => !text.includes('\\['));
    const counts = texts.map(text => new Set(stemsIn(text)).size);
    const words = texts[counts.indexOf(Math.max(...counts))]?.match(WORD) ?? [];
    const found = words.findIndex(word => stemsIn(word).length);
    const start = Math.max(found - WORDS_BEFORE, 0);
    const end = start + WORDS_BEFORE + WORDS_AFTER;
    const marked = word => stemsIn(word).length ? element('b', {}, word) : word;
    const shown = words.slice(start, end).flatMap(word => [marked(word), ' ']);
    return [start ? '… ' : '', ...shown, end < words.length ? '…' : ''];
  }

  async function fetchExcerpt(item, page, anchor, stems) {
    const response = await fetch(`${page}.html`).catch(() => null);
    if (!response?.ok) return;  // the link is still of use
    const fetched = new DOMParser().parseFromString(await response.text(), 'text/html');
    const part = fetched.getElementById(anchor.slice(1)) ?? fetched.querySelector('.bd-article');
    await addExcerpt(item, ...excerptOf(part, stems));
  }

  function pageItem([page, title, anchor], stems) {
    const item = element('li', {}, link(page, anchor, title));
    // A page that is opened from a file may not fetch others.
    if (location.protocol != 'file:') fetchExcerpt(item, page, anchor, stems);
    return item;
  }

  Search.query = typed => {
    const query = typed.normalize('NFKC').replaceAll('。', '.');  // as by a Chinese keyboard
    const parsed = Search._parseQuery(query);
    const [, stems] = parsed;
    const pages = Search._performSearch(...parsed).reverse();
    Search.output.append(
      ...problemsFor(query).map(itemFor),
      ...termsFor(query).map(termItem),
      ...pages.map(result => pageItem(result, stems)),
    );
    const count = Search.output.children.length;
    _finishSearch(count);
    if (count) Search.status.textContent = count == 1 ? '1 result.' : `${count} results.`;
  };
})();
