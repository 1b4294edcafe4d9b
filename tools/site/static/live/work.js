// A reader's work on one chapter, kept in the browser: a record for each cell that was edited or run.
//
// A record has the cell's `source`, the course's `original`, and perhaps a `result`. A result has
// `from`, the text of each cell that it was computed from, so that we can tell when it is out of date.
import {STATIC} from './elements.js';

const RETRY = 1000;  // milliseconds
const OPENED = Date.now();
const holdsAnEdit = record => record?.source != record?.original;

export class Work extends EventTarget {
  #records = new Map();
  #unsaved = new Set();  // ids whose records the browser has refused, because it is full or forbids it
  #retry = null;

  constructor(chapter) {
    super();
    this.cells = new Map(chapter.cells.map(cell => [cell.id, cell]));
    this.prefix = `gapviz-1 ${new URL('../', STATIC).pathname}${chapter.name} `;
    this.#succeeds(() => Object.keys(localStorage).forEach(key => this.#read(key)));
    addEventListener('storage', ({key}) => {  // from another tab
      if (key) this.#read(key);
      this.#save();
    });
  }

  #succeeds(useStorage) {
    try {
      useStorage();
      return true;
    } catch {
      return false;
    }
  }

  #read(key) {
    if (!key.startsWith(this.prefix)) return;
    const id = key.slice(this.prefix.length);
    const record = JSON.parse(localStorage.getItem(key));
    if (!this.isSaved(id)) return this.#setAside(id, record);
    // A cell that was only run follows the course when that is corrected.
    const isOutdated = !holdsAnEdit(record) && record?.original != this.cells.get(id)?.source;
    if (record && !isOutdated) this.#records.set(id, record);
    else this.#records.delete(id);
    this.#unsaved.delete(id);
  }

  // The other tab has never seen this tab's text. This one keeps the cell, and both are saved.
  #setAside(id, record) {
    if (!holdsAnEdit(record) || record.source == this.sourceOf(id)) return;
    const aside = `${id}-tab-${OPENED}`;
    this.#records.set(aside, {source: record.source, original: record.original, rivalOf: id});
    this.#unsaved = new Set([aside, ...this.#unsaved]);
  }

  #save() {
    clearTimeout(this.#retry);
    for (const id of this.#unsaved) {
      const record = this.#records.get(id);
      const store = kept => this.#succeeds(() => localStorage.setItem(this.prefix + id, JSON.stringify(kept)));
      // A result takes far more room than its text, and can be computed again.
      if (store(record) || store({...record, result: undefined})) this.#unsaved.delete(id);
    }
    // No event tells that there is room again.
    if (this.#unsaved.size) this.#retry = setTimeout(() => this.#save(), RETRY);
    this.dispatchEvent(new Event('change'));
  }

  #write(id, changes) {
    const original = this.cells.get(id).source;
    this.#records.set(id, {source: original, original, ...this.#records.get(id), ...changes});
    this.#unsaved.add(id);
    this.#save();
  }

  edit(id, source) {
    this.#write(id, {source});
  }

  keep(id, result) {
    this.#write(id, {result});
  }

  reset(id) {
    this.#records.delete(id);
    this.#unsaved.delete(id);
    this.#succeeds(() => localStorage.removeItem(this.prefix + id));
    this.#save();
  }

  resetAll() {
    this.dispatchEvent(new Event('reset'));
    [...this.#records.keys()].forEach(id => this.reset(id));
  }

  isSaved = id => !(this.#unsaved.has(id) && holdsAnEdit(this.#records.get(id)));
  isAllSaved = () => [...this.#unsaved].every(this.isSaved);
  hasARival = id => [...this.#records.values()].some(record => record.rivalOf == id);
  isTouched = id => this.#records.has(id);
  sourceOf = id => (this.#records.get(id) ?? this.cells.get(id))?.source;
  resultOf = id => this.#records.get(id)?.result;
  isEdited = id => this.sourceOf(id) != this.cells.get(id).source;
  wasCorrected = id => this.isEdited(id) && this.#records.get(id).original != this.cells.get(id).source;

  // The cells whose text has changed since this one's output was computed.
  changedUnder(id) {
    const fromTheCourse = [...this.cells.get(id).dependencies, id].map(cell => [cell, this.cells.get(cell).source]);
    const from = this.resultOf(id)?.from ?? fromTheCourse;
    return from.filter(([cell, source]) => this.sourceOf(cell) != source).map(([cell]) => cell);
  }

  // Edits, by id, to cells for which the test fails.
  editsOutside(isPresent) {
    return [...this.#records].filter(([id, record]) => !isPresent(id) && holdsAnEdit(record));
  }
}
