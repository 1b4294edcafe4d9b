// Typeset the mathematics.

window.MathJax = {
  loader: { paths: { fonts: '[mathjax]/..' } },
  startup: { typeset: false },
  // Without this package, an unknown command is an error and not red text.
  tex: { packages: { '[-]': ['noundefined'] } },
  chtml: { scale: 1.05, matchFontHeight: false },
  options: {
    enableMenu: false,
    menuOptions: { settings: { enrich: false, speech: false, braille: false } },
  },
};

const LONGEST_UNBROKEN = 30; // characters of TeX

// To the PDF's tags it is one picture. A tag for each symbol would double the size of the file.
async function formula(tex, display) {
  const container = await MathJax.tex2chtmlPromise(tex, { display });
  container.role = 'img';
  container.ariaLabel = tex;
  container.firstChild.ariaHidden = true;
  return container;
}

// A bookmark has only the text of its heading. A plain row of symbols can be text.
function setAsText(place) {
  if (place.querySelector('mjx-script, mjx-mfrac, mjx-msqrt')) return;
  const italics = document.createElement('i');
  italics.textContent = place.textContent.normalize('NFKC');
  place.replaceChildren(italics);
}

// Returns the formulas that are wrong.
async function typeset() {
  await MathJax.startup.promise;
  const flaws = [];
  const known = new Map(); // many formulas come again and again
  for (const place of document.querySelectorAll('.math')) {
    const tex = place.textContent;
    const display = place.tagName == 'DIV';
    const key = `${display} ${tex}`;
    if (!known.has(key)) known.set(key, await formula(tex, display));
    place.replaceChildren(known.get(key).cloneNode(true));
    place.classList.toggle('short', tex.length <= LONGEST_UNBROKEN);
    const error = place.querySelector('mjx-merror');
    if (error) flaws.push(`${error.textContent}: ${tex}`);
  }
  document.querySelectorAll(':is(h1, h2, h3) .math').forEach(setAsText);
  document.head.append(MathJax.chtmlStylesheet());
  document.body.getBoundingClientRect(); // only a layout asks for the fonts
  await document.fonts.ready;
  return flaws;
}
