// Python's files. Each is fetched once for a page, so that a stopped Python restarts with no network.
import {STATIC} from './elements.js';

const downloads = new Map();
const listeners = new Set();

async function receive(file, download) {
  const response = await fetch(new URL(file.address, STATIC));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      download.received += chunk.length;
      listeners.forEach(listener => listener());
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
  return new Response(unpacked).blob();
}

function started(file) {
  if (!downloads.has(file)) {
    const download = {received: 0};
    download.blob = receive(file, download).catch(error => {
      downloads.delete(file);  // the next try starts it again
      throw new Error(`Python could not be downloaded (${error.message}). Check your connection, and try again.`);
    });
    downloads.set(file, download);
  }
  return downloads.get(file);
}

const sum = numbers => numbers.reduce((total, number) => total + number, 0);
export const megabytes = files => sum(Object.values(files).map(file => file.size)) / 1e6;

// By name, the contents of the files.
export async function download(files, onProgress) {
  const running = Object.values(files).map(started);
  const listener = () => onProgress(sum(running.map(download => download.received)) / 1e6, megabytes(files));
  listeners.add(listener);
  listener();
  try {
    const blobs = await Promise.all(running.map(download => download.blob));
    return Object.fromEntries(Object.keys(files).map((name, place) => [name, blobs[place]]));
  } finally {
    listeners.delete(listener);
  }
}
