// What a reader should know about a cell's result, before they believe it.
import {button, element, unfold} from './elements.js';

function earlierCell(id, words = 'an earlier cell') {
  const link = element('a', {href: `#cell-${id}`}, words);
  link.onclick = () => unfold(id);
  return link;
}

// A solution that is pasted over a whole cell takes away the givens at its top.
function lostName(result, original) {
  const error = result.outputs.find(output => output.ename == 'NameError');
  const name = error?.evalue.match(/'(\w+)'/)?.[1];
  return name && new RegExp(`^(${name} =|(def|class) ${name}\\b)`, 'm').test(original) && name;
}

function onResult(id, work, runAgain) {
  const changed = work.changedUnder(id);
  if (changed.includes(id)) return ['The result below is for the earlier text. '];
  if (changed.length) {
    const warning = ', so the result below may be out of date. ';
    return ['You changed ', earlierCell(changed[0]), warning, button('Check again', runAgain)];
  }
  const result = work.resultOf(id);
  if (!result) return [];

  const original = work.cells.get(id).source;
  const name = lostName(result, original);
  if (name) return [`The course's text of this cell defined “${name}”, and yours does not. Reset brings that text back. `];
  const grading = original.match(/^gv\.grade\("[^"]+"/m)?.[0];
  const hasEnded = !result.outputs.some(output => output.ename);
  if (grading && hasEnded && !/Exercise \S+: /.test(result.html))
    return [`Your answer has no mark. The cell must end with the call ${grading}, …). `];

  const edited = result.from.map(([cell]) => cell).find(cell => cell != id && work.isEdited(cell));
  const notes = edited ? ['This result uses your changes to ', earlierCell(edited), '. '] : [];
  for (const [cell, error] of result.failed.slice(0, 1))
    notes.push('It needs ', earlierCell(cell, 'a cell that now fails'), `: ${error} `);
  return notes;
}

export function notesOn(id, work, runAgain) {
  const notes = onResult(id, work, runAgain);
  if (work.wasCorrected(id))
    notes.push('The course has changed this cell since you edited it. Reset gives the new text. ');
  if (work.hasARival(id))
    notes.push('You edited this cell in two tabs, and both texts are kept. Download the notebook to see the second, at its end. ');
  if (!work.isSaved(id))
    notes.unshift('This browser did not save your work: its storage is full or switched off. Download the notebook to keep it. ');
  return notes;
}
