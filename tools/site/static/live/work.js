// A reader's work on one chapter, kept in the browser: a record for each cell that was edited or run.
//
// A record has the cell's `source`, the course's `original`, and perhaps a `result`. A result has
// `from`, the text of each cell that it was computed from, so that we can tell when it is out of date.
// Each stored version has a `stamp`, and comes `after` the last one that its tab has seen.
import {STATIC} from './elements.js';

const RETRY = 1000;  // milliseconds
const TAB = Math.random().toString(36).slice(2, 10);
const holdsAnEdit = record => record?.source != record?.original;

export class Work extends EventTarget {
  #records = new Map();
  #unsaved = new Set();  // ids whose records the browser has refused, because it is full or forbids it
  #seen = new Map();  // by id, the stamp of the last stored version
  #saves = new Map();  // by id, how often this tab has stored it
  #retry = null;

  constructor(chapter) {
    super();
    this.cells = new Map(chapter.cells.map(cell => [cell.id, cell]));
    this.prefix = `gapviz-1 ${new URL('../', STATIC).pathname}${chapter.name} `;
    this.#succeeds(() => Object.keys(localStorage).forEach(key => this.#read(key, localStorage.getItem(key))));
    addEventListener('storage', ({key, newValue}) => {  // from another tab
      if (key) this.#read(key, newValue);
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

  #read(key, stored) {
    if (!key.startsWith(this.prefix)) return;
    const id = key.slice(this.prefix.length);
    const record = JSON.parse(stored);
    const ours = this.#records.get(id);
    const hasMissedOurs = record && record.after != this.#seen.get(id);
    this.#seen.set(id, record?.stamp);
    if (!this.isSaved(id)) return this.#setAside(id, record, ours);
    if (hasMissedOurs && this.cells.has(id)) this.#setAside(id, ours, record);  // both were stored at once
    // A cell that was only run follows the course when that is corrected.
    const isOutdated = !holdsAnEdit(record) && record?.original != this.cells.get(id)?.source;
    if (record && !isOutdated) this.#records.set(id, record);
    else this.#records.delete(id);
    this.#unsaved.delete(id);
  }

  // Two tabs have different texts for one cell. One keeps the cell, and both are saved.
  #setAside(id, record, kept) {
    if (!holdsAnEdit(record) || record.source == kept.source) return;
    const aside = `${id}-${TAB}-${this.#saves.get(id) ?? 0}`;
    this.#records.set(aside, {source: record.source, original: record.original, rivalOf: id});
    this.#unsaved = new Set([aside, ...this.#unsaved]);
  }

  #store(id) {
    const saves = (this.#saves.get(id) ?? 0) + 1;
    const record = {...this.#records.get(id), stamp: `${TAB}-${saves}`, after: this.#seen.get(id)};
    const fits = kept => this.#succeeds(() => localStorage.setItem(this.prefix + id, JSON.stringify(kept)));
    // A result takes far more room than its text, and can be computed again.
    if (!fits(record) && !fits({...record, result: undefined})) return;
    this.#unsaved.delete(id);
    this.#saves.set(id, saves);
    this.#seen.set(id, record.stamp);
  }

  #save() {
    clearTimeout(this.#retry);
    for (const id of this.#unsaved) this.#store(id);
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
    this.#seen.delete(id);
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
