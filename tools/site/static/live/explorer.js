// The K = 2 picture with its sliders. Python works out each new picture, and its sentence.
import {Status, element, nodeOf} from './elements.js';

function sliderFor({label, value, low, high, step, digits}, onMove) {
  const input = element('input', {type: 'range', min: low, max: high, step, value, ariaLabel: label});
  const readout = element('span', {className: 'readout'}, value.toFixed(digits));
  input.oninput = () => {
    readout.textContent = input.valueAsNumber.toFixed(digits);
    onMove();
  };
  return element('label', {}, element('span', {}, label), input, readout);
}

export function showExplorer({id, explorer}, python) {
  const status = new Status();
  const panels = element('div', {className: 'panels'});
  const sentence = element('p', {className: 'sentence', ariaLive: 'polite'});
  const sliders = element('div', {className: 'sliders'}, ...explorer.sliders.map(slider => sliderFor(slider, follow)));
  const node = element('div', {className: 'explorer'}, sliders, status.node, panels, sentence);
  const values = () => [...sliders.querySelectorAll('input')].map(input => input.valueAsNumber);
  let drawn = values();
  let isDrawing = false;

  function show(picture) {
    panels.innerHTML = picture.panels;
    sentence.textContent = picture.sentence;
  }

  // Moves that come during a drawing are skipped, but for the last.
  async function follow() {
    if (isDrawing) return;
    isDrawing = true;
    node.classList.add('behind');
    try {
      while (String(drawn) != String(values())) {
        const wanted = values();
        show(await python.ask(wanted, {status}));
        status.say();
        drawn = wanted;
      }
      node.classList.remove('behind');
    } catch (error) {
      status.say(error.message);
    } finally {
      isDrawing = false;
    }
  }

  show(explorer.start);
  nodeOf(id).querySelector('.cell_output').replaceChildren(node);
}
