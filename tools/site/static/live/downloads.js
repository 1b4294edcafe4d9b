// Python's files. Each is fetched once for a page, so that a stopped Python restarts with no network.
import {STATIC} from './elements.js';

const LONGEST_SILENCE = 20;  // seconds
const downloads = new Map();
const listeners = new Set();
let watchdog = null;

function cancelUnfinished(reason) {
  for (const [file, download] of downloads) {
    if (download.isFinished) continue;
    downloads.delete(file);
    download.controller.abort(reason);
  }
}

// One clock for all the files, because on a slow network some must wait for their turn.
function expectMore() {
  clearTimeout(watchdog);
  const silence = new Error(`nothing came for ${LONGEST_SILENCE} seconds`);
  watchdog = setTimeout(() => cancelUnfinished(silence), 1000 * LONGEST_SILENCE);
}

async function receive(file, download) {
  expectMore();
  const response = await fetch(new URL(file.address, STATIC), {signal: download.controller.signal});
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      download.received += chunk.length;
      expectMore();
      listeners.forEach(listener => listener());
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
  const blob = await new Response(unpacked).blob();
  download.isFinished = true;
  return blob;
}

function started(file) {
  if (!downloads.has(file)) {
    const download = {received: 0, isFinished: false, controller: new AbortController()};
    download.blob = receive(file, download).catch(error => {
      if (downloads.get(file) == download) downloads.delete(file);  // the next try starts it again
      const {message} = download.controller.signal.reason ?? error;
      throw new Error(`Python could not be downloaded (${message}). Check your connection, and try again.`);
    });
    downloads.set(file, download);
  }
  return downloads.get(file);
}

const sum = numbers => numbers.reduce((total, number) => total + number, 0);
export const megabytes = files => sum(Object.values(files).map(file => file.size)) / 1e6;

// By name, the contents of the files. `signal` cancels those that nobody else is waiting for.
export async function download(files, onProgress, signal) {
  const running = Object.values(files).map(started);
  const listener = () => onProgress(sum(running.map(download => download.received)) / 1e6, megabytes(files));
  signal.addEventListener('abort', () => {
    if (listeners.delete(listener) && !listeners.size) cancelUnfinished();
  });
  listeners.add(listener);
  listener();
  try {
    const blobs = await Promise.all(running.map(download => download.blob));
    return Object.fromEntries(Object.keys(files).map((name, place) => [name, blobs[place]]));
  } finally {
    listeners.delete(listener);
  }
}
