// Where a line breaks inside a formula, other than at a relation or between the terms of a sum.
root => {
  const flaws = [];
  const partsOf = row => [...row.children].flatMap(part =>
    part.matches('span, mjx-mstyle') ? partsOf(part) : part.matches('mjx-break') ? [] : [part]);
  const textOf = parts => parts.map(part => part.textContent).join('').normalize('NFKC');
  const count = (text, signs) => text.match(signs)?.length ?? 0;
  const wraps = (before, after) => after.left < before.right - 12 && after.bottom > before.bottom;

  for (const formula of root.querySelectorAll('mjx-container:not([display]) > mjx-math')) {
    const parts = partsOf(formula).filter(part => part.textContent.trim() && part.offsetWidth);
    if (!parts.length) continue;
    const boxes = parts.map(part => part.getBoundingClientRect());
    const line = formula.closest('p, li, td, th, div');

    const previous = formula.parentNode.previousSibling;
    if (previous?.nodeType === Node.TEXT_NODE && /[([]$/.test(previous.data)) {
      const bracket = document.createRange();
      bracket.setStart(previous, previous.length - 1);
      bracket.setEnd(previous, previous.length);
      if (wraps(bracket.getBoundingClientRect(), boxes[0])) flaws.push(`( ⏎ ${textOf(parts)}`);
    }

    for (let place = 1; place < parts.length; place++) {
      if (!wraps(boxes[place - 1], boxes[place])) continue;
      const term = parts[place].parentNode;
      const { paddingLeft, paddingRight } = getComputedStyle(line);
      const room = line.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      if (term.matches('span') && term.offsetWidth >= room - 1) continue;  // it cannot fit at all
      const before = textOf(parts.slice(0, place).filter(part => !part.matches('mjx-mrow')));
      const after = textOf(parts.slice(place));
      const isEnclosed = count(before, /[([{⟨]/g) > count(before, /[)\]}⟩]/g) || count(before, /[‖∥]/g) % 2;
      const isAtAnOperator = /^[-+−±=≠<>≤≥≈∈∉⊂⊆→↦⇒⟺∼∝≪≫:∪∩∖]/.test(after);
      if (isEnclosed || !isAtAnOperator) flaws.push(`${textOf(parts.slice(0, place))} ⏎ ${after}`);
    }
  }
  return flaws;
}
