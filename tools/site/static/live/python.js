// A Python in a worker. It starts on first use, takes one question at a time, and can be stopped.
import {download} from './downloads.js';

export class Python {
  #worker = null;
  #queue = Promise.resolve();

  constructor(files, lock, module) {
    this.files = files;
    this.start = {lock, module};
  }

  // `status` shows the wait, `onProgress` hears from Python, and `signal` stops it.
  ask(question, {status, onProgress, signal = new AbortController().signal}) {
    const stopped = new Promise((_, fail) => signal.addEventListener('abort', () => fail(signal.reason)));
    const turn = this.#queue.then(async () => {
      signal.throwIfAborted();
      try {
        if (!this.#worker) await Promise.race([this.#launch(status, signal), stopped]);
        return await Promise.race([this.#send({question}, onProgress), stopped]);
      } catch (error) {
        this.#worker?.terminate();
        this.#worker = null;
        throw error;
      }
    });
    this.#queue = turn.catch(() => {});
    return Promise.race([turn, stopped]);
  }

  async #launch(status, signal) {
    const onProgress = (done, all) =>
      status.wait(`Downloading Python: ${done.toFixed(1)} of ${all.toFixed(1)} MB`, done / all);
    const blobs = await download(this.files, onProgress, signal);
    signal.throwIfAborted();
    status.wait('Starting Python…');
    const script = new Blob([blobs['worker.js']], {type: 'text/javascript'});
    this.#worker = new Worker(URL.createObjectURL(script), {type: 'module'});
    await this.#send({...this.start, blobs});
  }

  #send(message, onProgress) {
    return new Promise((answer, fail) => {
      const crash = cause => fail(new Error(`Python has crashed, and will restart on the next try. ${cause}`));
      this.#worker.onerror = event => crash(event.message ?? '');
      this.#worker.onmessage = ({data}) => {
        if ('progress' in data) onProgress(...data.progress);
        else if ('crash' in data) crash(data.crash);
        else answer(data.answer);
      };
      this.#worker.postMessage(message);
    });
  }
}
