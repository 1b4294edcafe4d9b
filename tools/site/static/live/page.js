// Bring a chapter's page to life. Python itself is loaded only when it is first needed.
import {LiveCell} from './cell.js';
import {megabytes} from './downloads.js';
import {Status, button, element} from './elements.js';
import {showExplorer} from './explorer.js';
import {NotebookFile} from './notebook_file.js';
import {Python} from './python.js';
import {Work} from './work.js';

const chapter = JSON.parse(document.getElementById('gapviz-chapter').textContent);
const work = new Work(chapter);
const notebook = new NotebookFile(chapter.name, work);
const {files, lock} = chapter.python;

// The picture has a Python of its own, which needs no checker, and never waits for a proof.
const {'checker.zip': _, ...forNumbers} = files;
const checker = new Python(files, lock, 'cells');
const painter = new Python(forNumbers, lock, 'explorer');

function toolbar(words) {
  const status = new Status();
  const download = button('Download the notebook', async () => {
    status.wait('Preparing the notebook…');
    status.say(await notebook.download()
      ? 'The notebook has your work in it. It opens in JupyterLab.'
      : "The notebook has all your work, but the chapter's text could not be fetched.");
  });
  const reset = button('Reset the chapter', () => {
    if (!confirm('Delete all your changes to this chapter?')) return;
    work.resetAll();
    status.say('The chapter was reset.');
  });
  if (work.editsOutside(id => work.cells.get(id)?.isLive).some(([, edit]) => !edit.rivalOf))
    status.say('You edited a cell that is no longer on this page. The notebook has your text.');
  const controls = element('div', {className: 'controls'}, download, reset, status.node);
  return element('div', {className: 'page-note'}, element('p', {}, words), controls);
}

for (const cell of chapter.cells) {
  if (cell.isLive) new LiveCell(cell.id, work, checker);
  if (cell.explorer) showExplorer(cell, painter);
}
const article = document.querySelector('.bd-article');
article.querySelector('h1').after(toolbar(
  `You can edit and run each proof and exercise on this page. The first run downloads Python, ` +
  `${Math.round(megabytes(files))} MB. Your work is kept in this browser only.`));
article.append(toolbar('To keep your work, to hand it in, or to go on in JupyterLab:'));
addEventListener('beforeunload', event => {
  if (!work.isAllSaved()) event.preventDefault();
});
