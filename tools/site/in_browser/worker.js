// The first message brings Python's files. Each later one is a question for one module's `answer`.
let answer;

const script = blob => import(URL.createObjectURL(new Blob([blob], {type: 'text/javascript'})));

async function start({blobs, lock, module}) {
  // Pyodide fetches its own parts, and we have them already. Nothing else is ever fetched.
  self.fetch = async address => {
    const blob = blobs[String(address).split('/').pop()];
    return new Response(blob, {status: blob ? 200 : 404, headers: {'Content-Type': 'application/wasm'}});
  };
  const {loadPyodide} = await script(blobs['pyodide.mjs']);
  const python = await loadPyodide({
    indexURL: `${location.origin}/`,
    lockFileContents: lock,
    createPyodideModule: (await script(blobs['pyodide.asm.mjs'])).default,
  });
  const extractDir = python.pyimport('site').getsitepackages()[0];
  for (const part of ['numbers.zip', 'checker.zip', 'course.zip'].filter(name => name in blobs))
    python.unpackArchive(await blobs[part].arrayBuffer(), 'zip', {extractDir});
  answer = python.pyimport(`in_browser.${module}`).answer;
}

function ask({question}) {
  const tell = (...progress) => postMessage({progress});
  return JSON.parse(answer(JSON.stringify(question), tell));
}

onmessage = async ({data}) => {
  try {
    postMessage({answer: await (data.blobs ? start(data) : ask(data))});
  } catch (error) {
    postMessage({crash: String(error).trim().split('\n').pop()});
  }
};
