// A reader's work on one chapter, kept in the browser: a record for each cell that was edited or run.
//
// A record has the cell's `source`, the course's `original`, and perhaps a `result`. A result has
// `from`, the text of each cell that it was computed from, so that we can tell when it is out of date.
import {STATIC} from './elements.js';

export class Work extends EventTarget {
  #records = new Map();
  isSaved = true;

  constructor(chapter) {
    super();
    this.cells = new Map(chapter.cells.map(cell => [cell.id, cell]));
    this.prefix = `gapviz-1 ${new URL('../', STATIC).pathname}${chapter.name} `;
    this.#useStorage(() => Object.keys(localStorage).forEach(key => this.#read(key)));
    addEventListener('storage', ({key}) => {  // from another tab
      if (key) this.#read(key);
      this.dispatchEvent(new Event('change'));
    });
  }

  #useStorage(use) {
    try {
      use();
    } catch {  // it is full, or the browser forbids it
      this.isSaved = false;
    }
  }

  #read(key) {
    if (!key.startsWith(this.prefix)) return;
    const id = key.slice(this.prefix.length);
    const record = JSON.parse(localStorage.getItem(key));
    // A cell that was only run follows the course when that is corrected.
    const isOutdated = record?.source == record?.original && record?.original != this.cells.get(id)?.source;
    if (record && !isOutdated) this.#records.set(id, record);
    else this.#records.delete(id);
  }

  #write(id, changes) {
    const original = this.cells.get(id).source;
    const record = {source: original, original, ...this.#records.get(id), ...changes};
    this.#records.set(id, record);
    this.#useStorage(() => localStorage.setItem(this.prefix + id, JSON.stringify(record)));
    this.dispatchEvent(new Event('change'));
  }

  edit(id, source) {
    this.#write(id, {source});
  }

  keep(id, result) {
    this.#write(id, {result});
  }

  reset(id) {
    this.#records.delete(id);
    this.#useStorage(() => localStorage.removeItem(this.prefix + id));
    this.dispatchEvent(new Event('change'));
  }

  resetAll() {
    [...this.#records.keys()].forEach(id => this.reset(id));
  }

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
    return [...this.#records].filter(([id, record]) => !isPresent(id) && record.source != record.original);
  }
}
