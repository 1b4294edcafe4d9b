// A proof or an exercise that can be edited and run where it stands.
import {Editor} from './editor.js';
import {Status, button, element, nodeOf, unfold} from './elements.js';
import {notesOn} from './notes.js';

export class LiveCell {
  #running = null;  // what stops the run
  #shown = undefined;  // the result on the page, if it is not the course's own

  constructor(id, work, python) {
    Object.assign(this, {id, work, python, node: nodeOf(id), status: new Status()});
    this.node.id = `cell-${id}`;
    this.node.classList.add('live');
    this.output = this.node.querySelector('.cell_output');
    this.storedOutput = this.output.querySelector('.output');
    this.editor = new Editor('Code. Shift+Enter runs it.', text => work.edit(id, text), () => this.run());
    this.runButton = button('Run', () => this.run(), 'main');
    // Apart from Run, or a double click would stop what it starts.
    this.stopButton = button('Stop', () => this.#running?.abort(new Error('Stopped. Your text is kept.')));
    this.resetButton = button('Reset', () => this.#reset());
    this.notes = element('p', {className: 'cell-note'});

    const buttons = [this.runButton, this.resetButton, this.stopButton];
    const controls = element('div', {className: 'controls'}, ...buttons, this.status.node);
    this.node.querySelector('.cell_input').replaceChildren(this.editor.node, controls);
    this.output.before(this.notes);
    const folded = this.node.querySelector('details:has(.cell_input)');
    if (folded) {
      folded.querySelector('.collapsed').textContent = 'Edit and run the code';
      folded.open = work.isEdited(id);
    }
    work.addEventListener('reset', () => this.#forget());
    work.addEventListener('change', () => this.#refresh());
    this.#refresh();
  }

  #reset() {
    const {id, work} = this;
    if (work.isEdited(id) && !confirm('Delete your changes to this cell?')) return;
    this.#forget();
    work.reset(id);
  }

  #forget() {
    this.#running?.abort(new Error(''));  // and nothing is said of it
    this.status.say();
  }

  async run() {
    if (this.#running) return;
    const {id, work, status} = this;
    const ids = [...work.cells.keys()];
    const cells = ids.slice(0, ids.indexOf(id) + 1).map(cell => [cell, work.sourceOf(cell)]);
    const {signal} = this.#running = new AbortController();
    const onProgress = (done, all) => done < all
      ? status.wait(`First running the cells that this one needs: ${done + 1} of ${all}`, done / all)
      : status.wait('Running…');
    unfold(id);
    this.#refresh();
    status.wait('Waiting for another cell…');
    try {
      const {dependencies, ...result} = await this.python.ask(cells, {status, onProgress, signal});
      // A cell that was emptied no longer seems needed, but the result shows that it is missing.
      const used = [id, ...dependencies, ...work.cells.get(id).dependencies];
      work.keep(id, {...result, from: cells.filter(([cell]) => used.includes(cell))});
      status.say('Done.');
    } catch (error) {
      status.say((signal.reason ?? error).message);
    } finally {
      this.#running = null;
      this.#refresh();
    }
  }

  #refresh() {
    const {id, work} = this;
    const result = work.resultOf(id);
    const changed = work.changedUnder(id);
    this.editor.show(work.sourceOf(id));
    this.runButton.ariaDisabled = Boolean(this.#running);
    this.stopButton.hidden = !this.#running;
    this.resetButton.hidden = !work.isTouched(id);
    this.output.classList.toggle('outdated', changed.length > 0);
    if (changed.length && this.status.words.textContent == 'Done.') this.status.say();
    const notes = element('p', {}, ...notesOn(id, work, () => this.run()));
    // A click on a link is lost if the link is replaced under it.
    if (notes.innerHTML != this.notes.innerHTML) this.notes.replaceChildren(...notes.childNodes);
    if (result?.html != this.#shown) this.#show(result?.html);
  }

  #show(html) {
    this.#shown = html;
    const fresh = element('div', {className: 'output text_html', innerHTML: html ?? ''});
    this.output.replaceChildren(html === undefined ? this.storedOutput : fresh);
    MathJax.startup.promise.then(() => MathJax.typesetPromise([this.output]));
  }
}
