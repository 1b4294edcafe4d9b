// The chapter's notebook, with the reader's work in it.
import {STATIC, element} from './elements.js';

function putWorkIn(cell, work) {
  if (work.isEdited(cell.id)) {
    cell.source = work.sourceOf(cell.id);
    delete cell.metadata.jupyter?.source_hidden;
  }
  cell.outputs = work.resultOf(cell.id)?.outputs ?? cell.outputs;
  if (work.changedUnder(cell.id).length) Object.assign(cell, {outputs: [], execution_count: null});
}

export async function downloadNotebook(name, work) {
  const response = await fetch(new URL(`notebooks/${name}.json`, STATIC));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const notebook = await response.json();
  const cells = notebook.cells.filter(cell => cell.cell_type == 'code' && work.cells.has(cell.id));
  cells.forEach(cell => putWorkIn(cell, work));
  for (const [id, {source}] of work.editsOutside(id => cells.some(cell => cell.id == id))) {
    notebook.cells.push({
      id: `yours-${id}`,
      cell_type: 'code',
      source: `# You edited this cell, and the chapter no longer has it.\n${source}`,
      metadata: {},
      outputs: [],
      execution_count: null,
    });
  }
  const file = new Blob([JSON.stringify(notebook, null, 1)], {type: 'application/x-ipynb+json'});
  element('a', {href: URL.createObjectURL(file), download: `${name}.ipynb`}).click();
}
