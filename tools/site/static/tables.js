// A table of words that is too wide for the window is shown as a list, one row under another.
(() => {
  const WORDS_IN_A_PHRASE = 4;
  const hasAPhrase = cell => cell.textContent.match(/\p{Letter}{2,}/gu)?.length >= WORDS_IN_A_PHRASE;

  // The first cell is the row's heading. It needs its column's name only if it is a bare number.
  function nameCells(table) {
    const columns = table.tHead.rows[0].cells;
    for (const cell of table.querySelectorAll('tbody td')) {
      const name = columns[cell.cellIndex].querySelector('p');
      const isAHeading = cell.cellIndex == 0 && !/^[\d\s.,–]+$/.test(cell.textContent);
      if (isAHeading || !name?.textContent.trim() || !cell.textContent.trim()) continue;
      const label = Object.assign(document.createElement('span'), {className: 'column-name'});
      label.append(...name.cloneNode(true).childNodes);
      cell.prepend(label);
    }
  }

  function stackIfWide(table) {
    table.classList.remove('stacked');
    const frame = table.parentElement;
    table.classList.toggle('stacked', frame.scrollWidth > frame.clientWidth + 2);
  }

  addEventListener('load', async () => {
    // Only then are the widths known, and the formulas among the columns' names fit to be copied.
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    const tables = [...document.querySelectorAll('.pst-scrollable-table-container > table:has(thead)')]
      .filter(table => [...table.querySelectorAll('td')].some(hasAPhrase));
    tables.forEach(nameCells);
    tables.forEach(stackIfWide);
    if (document.querySelector('.stacked')) document.querySelector(':target')?.scrollIntoView({behavior: 'instant'});

    const widths = new Map(tables.map(table => [table, table.parentElement.clientWidth]));
    const observer = new ResizeObserver(() => requestAnimationFrame(() => {
      for (const table of tables.filter(table => widths.get(table) != table.parentElement.clientWidth)) {
        widths.set(table, table.parentElement.clientWidth);
        stackIfWide(table);
      }
    }));
    tables.forEach(table => observer.observe(table.parentElement));
  });
})();
