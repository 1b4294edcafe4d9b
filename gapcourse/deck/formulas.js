// MathJax lets a line break at every space and operator of a formula: between η/2 and ‖g‖², or
// inside brackets. Here each term gets a box, which breaks only if it is wider than a whole line.

const OPENING = "([{⟨⌊⌈";
const CLOSING = ")]}⟩⌋⌉";
const BARS = "|‖∥";
const TIMES = /^[⋅·×∗∘⊗⊙/]/;

function span(style) {
  return Object.assign(document.createElement("span"), { style });
}

// `open` has the brackets and bars that have not been closed before this part of a formula.
function followBrackets(open, part) {
  if (part.matches("mjx-mrow")) return; // \left and \right close themselves
  for (const sign of part.textContent) {
    if (BARS.includes(sign) && open.at(-1) === sign) open.pop();
    else if (BARS.includes(sign) || OPENING.includes(sign)) open.push(sign);
    else if (CLOSING.includes(sign)) {
      open.splice(open.findLastIndex((other) => OPENING.includes(other)));
    }
  }
}

// MathJax puts a break before a space or an operator. Of these, a relation or a sign starts a term.
function startsATerm(place) {
  const next = place.nextElementSibling?.textContent.trim();
  return Boolean(next) && !TIMES.test(next);
}

function boxTerms(row) {
  const open = [];
  let term;
  for (const part of [...row.children]) {
    if (part.matches("mjx-mstyle") && part.querySelector("mjx-break")) {
      boxTerms(part);
      term = undefined;
    } else if (part.matches("mjx-break") && !open.length && startsATerm(part)) {
      term = undefined;
    } else {
      term ??= row.insertBefore(span("display: inline-block"), part);
      term.append(part);
      followBrackets(open, part);
    }
  }
}

// A browser would also break between a formula and the sentence's bracket or comma beside it.
function holdPunctuation(formula) {
  const textOf = (node) => (node?.nodeType === Node.TEXT_NODE ? node.data : "");
  const before = formula.previousSibling;
  const after = formula.nextSibling;
  const [opening] = textOf(before).match(/[([]*$/);
  const [closing] = textOf(after).match(/^[)\].,;:?!]*/);
  if (!opening && !closing) return;
  if (opening) before.data = before.data.slice(0, -opening.length);
  if (closing) after.data = after.data.slice(closing.length);
  const together = span("white-space: nowrap");
  formula.replaceWith(together);
  together.append(opening, formula, closing);
}

export function breakOnlyBetweenTerms(mathDocument) {
  const AFTER_INSERTING = 250; // MathJax puts formulas into the page at 200
  function mend({ display, typesetRoot: formula }) {
    if (display || !formula?.parentNode) return;
    const row = formula.querySelector("mjx-math:has(mjx-break)");
    if (row) boxTerms(row);
    holdPunctuation(formula);
  }
  mathDocument.addRenderAction("gapviz-breaks", AFTER_INSERTING, ({ math }) => [...math].forEach(mend), "");
}
