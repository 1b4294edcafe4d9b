// The K = 2 picture with its sliders. The views come with the page, and Python works out the rest.
import {Status, button, element, nodeOf} from './elements.js';

// It keeps its own value, for a view's may lie between two steps of the input.
class Slider {
  constructor({label, low, high, step, digits}, onMove) {
    this.digits = digits;
    this.input = element('input', {type: 'range', min: low, max: high, step, ariaLabel: label});
    this.readout = element('span', {className: 'readout'});
    this.node = element('label', {}, element('span', {}, label), this.input, this.readout);
    this.input.oninput = () => {
      this.set(this.input.valueAsNumber);
      onMove();
    };
  }

  set(value) {
    this.value = value;
    this.input.value = value;
    this.readout.textContent = value.toFixed(this.digits);
  }
}

export function showExplorer({id, explorer}, python) {
  const status = new Status();
  const panels = element('div', {className: 'panels'});
  const sentence = element('p', {className: 'sentence', ariaLive: 'polite'});
  const sliders = explorer.sliders.map(slider => new Slider(slider, follow));
  const named = explorer.views.filter(view => view.label);
  const buttons = new Map(named.map(view => [view, button(view.label, () => goTo(view))]));
  const node = element(
    'div', {className: 'explorer'},
    element('div', {className: 'views'}, ...buttons.values()),
    element('div', {className: 'sliders'}, ...sliders.map(slider => slider.node)),
    status.node, panels, sentence,
  );
  const values = () => sliders.map(slider => slider.value);
  const isSet = wanted => String(wanted) == String(values());
  let drawn = null;
  let isDrawing = false;

  function show(picture, at) {
    panels.innerHTML = picture.panels;
    sentence.textContent = picture.sentence;
    drawn = at;
    status.say();
    node.classList.toggle('behind', !isSet(drawn));
  }

  function goTo(view) {
    sliders.forEach((slider, place) => slider.set(view.values[place]));
    follow();
  }

  function follow() {
    buttons.forEach((button, view) => button.ariaPressed = isSet(view.values));
    const view = explorer.views.find(view => isSet(view.values));
    if (view) show(view.picture, view.values);
    node.classList.toggle('behind', !isSet(drawn));
    if (!isDrawing) catchUp();
  }

  // Moves that come during a drawing are skipped, but for the last.
  async function catchUp() {
    isDrawing = true;
    try {
      while (!isSet(drawn)) {
        const wanted = values();
        const picture = await python.ask(wanted, {status});
        status.say();
        if (!isSet(drawn)) show(picture, wanted);  // or else a view was chosen meanwhile
      }
    } catch (error) {
      status.say(error.message);
    } finally {
      isDrawing = false;
    }
  }

  goTo(explorer.views[0]);
  nodeOf(id).querySelector('.cell_output').replaceChildren(node);
}
