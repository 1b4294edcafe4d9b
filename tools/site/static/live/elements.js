// Make an element. Text among its children stays text.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick, className = '') =>
  element('button', {type: 'button', onclick, className}, label);

export const nodeOf = id => document.querySelector(`.cell.${CSS.escape(`tag_id-${id}`)}`);
export const unfold = id => nodeOf(id).querySelector('details:has(.cell_input)')?.setAttribute('open', '');

// A line that says what is going on, with a bar while there is something to wait for.
export class Status {
  bar = element('progress', {hidden: true, ariaLabel: 'progress'});
  words = element('span');
  node = element('span', {className: 'status', role: 'status'}, this.bar, this.words);

  say(...words) {
    this.bar.hidden = true;
    this.words.replaceChildren(...words);
  }

  wait(words, share) {
    this.say(words);
    this.bar.hidden = false;
    if (share === undefined) this.bar.removeAttribute('value');
    else this.bar.value = share;
  }
}

export const STATIC = new URL('../', import.meta.url);
