// A text box for Python: it grows with its text, keeps the indentation, and runs on Shift+Enter.
import {element} from './elements.js';

const INDENT = '    ';

export class Editor {
  constructor(label, onEdit, onRun) {
    this.box = element('textarea', {spellcheck: false, rows: 1, cols: 1, ariaLabel: label});
    for (const helper of ['autocapitalize', 'autocorrect', 'autocomplete'])
      this.box.setAttribute(helper, 'off');
    // Unseen, the same text gives the box its size.
    this.twin = element('div', {ariaHidden: 'true'});
    this.node = element('div', {className: 'editor'}, element('div', {}, this.twin, this.box));
    this.box.oninput = () => {
      this.isTyping = true;
      onEdit(this.box.value);
    };
    // A page has one history for all its boxes, so Undo could change one that is out of sight.
    this.box.onbeforeinput = ({inputType}) => !inputType.startsWith('history') || this.box.matches(':focus');
    this.box.onblur = () => this.isTyping = false;
    this.box.onkeydown = event => this.#onKey(event, onRun);
  }

  show(text) {
    if (this.box.value != text) this.box.value = text;
    if (this.twin.textContent != `${text} `) this.twin.textContent = `${text} `;
  }

  #onKey(event, onRun) {
    if (event.isComposing || event.keyCode == 229) return;  // the key belongs to an input method
    const {value, selectionStart, selectionEnd} = this.box;
    const line = value.slice(0, selectionStart).split('\n').pop();
    if (event.key == 'Enter' && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      onRun();
    } else if (event.key == 'Enter') {
      const opensABlock = /^\s*(def|class|if|elif|else|for|while|try|except|with)\b.*:\s*$/.test(line);
      const isInAProof = value.slice(0, selectionStart).split('"""').length % 2 == 0;
      this.#type(event, `\n${line.match(/^ */)[0]}${opensABlock && !isInAProof ? INDENT : ''}`);
    } else if (event.key == 'Escape') {
      this.isTyping = false;
    } else if (event.key == 'Tab' && !event.shiftKey && this.isTyping && selectionStart == selectionEnd) {
      this.#type(event, INDENT);  // until something is typed, Tab goes on through the page
    }
  }

  // Unlike setting the value, this can be undone.
  #type(event, text) {
    event.preventDefault();
    document.execCommand('insertText', false, text);
  }
}
