// Runs Python, gives it each message in turn, and lets it train in between.

import { unpacked } from "./keeping.js";
import manifest from "./manifest.js";

const urlOf = ({ path }) => new URL(`../../${path}`, import.meta.url);

// Resolves to the files' contents, and reports how far it has got.
function load(what, files) {
  let arrived = 0;
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const count = (bytes) => postMessage({ loading: { what, share: (arrived += bytes) / total } });
  count(0);
  return Promise.all(files.map((file) => unpacked(urlOf(file), count)));
}

class Unfit extends Error {} // of a browser, where trying again will not help

async function start() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Unfit();
  const { loader, module, lock, wasm, stdlib, libraries, chalkboard } = manifest.python;
  const [[lockFile, binary, standard, ...packages], { loadPyodide }, created] = await Promise.all([
    load("python", [lock, wasm, stdlib, libraries, chalkboard]),
    import(urlOf(loader)),
    import(urlOf(module)),
  ]);
  // Pyodide would wait for ever on a binary that this browser cannot compile.
  if (!WebAssembly.validate(await binary.arrayBuffer())) throw new Unfit();
  // Pyodide fetches its binary by this name, and has no option to be handed it.
  const network = fetch;
  globalThis.fetch = async (url, ...more) =>
    String(url).endsWith("pyodide.asm.wasm")
      ? new Response(binary, { headers: { "Content-Type": "application/wasm" } })
      : network(url, ...more);
  const pyodide = await loadPyodide({
    indexURL: new URL(".", urlOf(loader)).href,
    lockFileContents: await lockFile.text(),
    stdLibURL: URL.createObjectURL(standard),
    createPyodideModule: created.default,
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of packages)
    pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
  pyodide.FS.mkdir("/mnist");
  const python = pyodide.pyimport("classroom.site.in_browser").Worker(`${extractDir}/lessons.json`);
  postMessage({ loading: null });
  postMessage({ ready: true });
  return { pyodide, python };
}

const started = start();
let turn = started.catch((error) => {
  console.error(error);
  postMessage({ failed: true, unfit: error instanceof Unfit });
  return new Promise(() => {}); // nobody gets a turn
});

function inTurn(work, failed = () => {}) {
  turn = turn
    .then(() => started.then(work))
    .catch((error) => {
      console.error(error);
      failed();
    });
}

// Calls Python again for as long as it names a part of MNIST that it needs first.
async function withDigits({ pyodide, python }, call, fetches = true) {
  for (python.unreachable = false; ;) {
    const returned = call();
    const [part, ...result] = returned.toJs();
    returned.destroy();
    if (!part || !fetches) return result;
    try {
      const [file] = await load("mnist", [manifest.mnist[part]]);
      pyodide.FS.writeFile(`/mnist/${part}`, new Uint8Array(await file.arrayBuffer()));
    } catch {
      python.unreachable = true;
    }
    postMessage({ loading: null });
  }
}

let training;
function trainIn(seconds) {
  clearTimeout(training);
  const train = async (running) => {
    const [wait] = await withDigits(running, () => running.python.train());
    if (typeof wait === "number") trainIn(wait);
  };
  training = setTimeout(() => inTurn(train), 1000 * seconds);
}

onmessage = ({ data: { message, unseen, fetches } }) => {
  const reply = (answer) => unseen || postMessage({ id: message.id, ...answer });
  inTurn(async (running) => {
    const answer = () => running.python.answer(JSON.stringify(message), unseen);
    const [text, file] = await withDigits(running, answer, fetches);
    reply({ text, file });
    if (message.event?.press) trainIn(0);
  }, reply);
};
