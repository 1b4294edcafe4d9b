// The chapter's notebook, with the reader's work in it.
import {STATIC, element} from './elements.js';

const PATIENCE = 5000;  // milliseconds

function putWorkIn(cell, work) {
  if (work.isEdited(cell.id)) {
    cell.source = work.sourceOf(cell.id);
    delete cell.metadata.jupyter?.source_hidden;
  }
  cell.outputs = work.resultOf(cell.id)?.outputs ?? cell.outputs;
  if (work.changedUnder(cell.id).length) Object.assign(cell, {outputs: [], execution_count: null});
}

const codeCell = (id, source) => ({id, cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null});

// The page itself knows the code cells, so the work can be rescued with no network at all.
const codeAlone = work => ({
  cells: [...work.cells.values()].map(({id, source}) => codeCell(id, source)),
  metadata: {kernelspec: {name: 'python3', display_name: 'Python 3', language: 'python'}},
  nbformat: 4,
  nbformat_minor: 5,
});

export class NotebookFile {
  #whole = null;

  constructor(name, work) {
    Object.assign(this, {name, work});
    this.#fetch();  // now, because the network may be gone when it is needed
  }

  async #fetch(signal) {
    try {
      const response = await fetch(new URL(`notebooks/${this.name}.json`, STATIC), {signal, priority: 'low'});
      if (response.ok) this.#whole = await response.json();
    } catch {}  // the next download tries again
  }

  // True if the file has the chapter's text too.
  async download() {
    const {name, work} = this;
    if (!this.#whole) await this.#fetch(AbortSignal.timeout(PATIENCE));
    const notebook = structuredClone(this.#whole) ?? codeAlone(work);
    const cells = notebook.cells.filter(cell => cell.cell_type == 'code' && work.cells.has(cell.id));
    cells.forEach(cell => putWorkIn(cell, work));
    for (const [id, {source, rivalOf}] of work.editsOutside(id => cells.some(cell => cell.id == id))) {
      const origin = rivalOf ? 'You wrote this in another tab.' : 'You edited this cell, and the chapter no longer has it.';
      notebook.cells.push(codeCell(`yours-${id}`, `# ${origin}\n${source}`));
    }
    const file = new Blob([JSON.stringify(notebook, null, 1)], {type: 'application/x-ipynb+json'});
    element('a', {href: URL.createObjectURL(file), download: `${name}.ipynb`}).click();
    return Boolean(this.#whole);
  }
}
