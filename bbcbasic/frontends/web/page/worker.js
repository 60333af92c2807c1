// The worker: Pyodide, made from files that the page has already checked. runtime.js is its other end.

import { opened } from "./download.js";
import { unzipped } from "./zip.js";

/** @import { Boot, Call, ToPage, ToWorker } from "./runtime.js" */
/** @import { PyodideAPI } from "pyodide" */
/** @import { PyCallable } from "pyodide/ffi" */

const TICK_MS = 20;
const HERE = "https://files.invalid/";

/** @param {ToPage} message */
const post = (message) => postMessage(message);

/** The page will end this worker. @param {unknown} error @returns {Promise<never>} */
function die(error) {
  post({ died: String(error) });
  return new Promise(() => {});
}

/** @type {unknown[]} */
let events = [];
let wake = () => {};
let tickSignal = 0;
let tickDue = 0;
let relay = "";
/** @type {Promise<PyCallable>} */
let python;

// A timer of no length is held back for 4 ms, and a message is not.
const atOnce = new MessageChannel();
atOnce.port1.onmessage = () => wake();

/** With JSPI, Python is suspended while the page's messages come in. @param {number} ms */
async function takeBySuspending(ms) {
  const isBrief = !ms || events.length > 0;
  const timer = isBrief ? undefined : setTimeout(() => wake(), ms);
  if (isBrief) atOnce.port2.postMessage(null);
  await new Promise((resolve) => {
    wake = () => resolve(null);
  });
  clearTimeout(timer);
  return JSON.stringify(events.splice(0));
}

/** Without it, Python blocks on a request, which relay.js answers. @param {number} ms */
function takeByBlocking(ms) {
  const request = new XMLHttpRequest();
  request.open("GET", `${relay}&ms=${ms}`, false);
  request.send();
  return request.responseText;
}

/** What worker.py is given. */
const link = {
  /** @param {unknown} update */
  post: (update) => post({ update }),
  /** @param {number} ms */
  take: (ms) => (relay ? takeByBlocking(ms) : takeBySuspending(ms)),
  /** @param {number} signal */
  tickWith(signal) {
    tickSignal = signal;
  },
  delayTick() {
    tickDue = performance.now() + TICK_MS;
  },
};

/** Pyodide takes this for an array, in which another thread would put a signal's number. */
const signals = {
  get 0() {
    if (!tickSignal || performance.now() < tickDue) return 0;
    link.delayTick();
    return tickSignal;
  },
  set 0(_cleared) {},
};

/** @param {Boot} boot */
async function start({ files, packages }) {
  /** @param {string} name @param {string} type */
  const read = (name, type) => opened(files[name] ?? new Blob(), type);
  /** @param {string} name */
  const load = async (name) => import(URL.createObjectURL(await read(name, "text/javascript").blob()));
  // Nothing in here can fetch anything but those files.
  self.fetch = async (address) => read(String(address).slice(HERE.length), "application/wasm");
  // If this fails, Pyodide only warns, and waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...values) => instantiateStreaming(...values).catch(die);
  const [loader, emscripten] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  /** @type {PyodideAPI} */
  const pyodide = await loader.loadPyodide({
    indexURL: HERE,
    createPyodideModule: emscripten.default,
    jsglobals: { WebAssembly, Object },
    stderr: (/** @type {string} */ line) => post({ update: { notices: [line.replace(/^bbcrun: /, "")] } }),
  });
  // @ts-expect-error: this is how Pyodide says that Python has crashed
  pyodide._api.on_fatal = die;
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (signals)));
  const folder = pyodide.runPython("import gc, site; gc.set_threshold(50_000); site.getsitepackages()[0]");
  for (const zip of packages) {
    for await (const [name, data] of unzipped(await opened(zip).arrayBuffer())) {
      pyodide.FS.mkdirTree(`${folder}/${name.replace(/[^/]*$/, "")}`);
      pyodide.FS.writeFile(`${folder}/${name}`, data, { canOwn: true });
    }
  }
  return pyodide.pyimport("bbcbasic.frontends.web.worker").call;
}

/** @param {Call} call */
async function answer({ id, name, values, withPage }) {
  try {
    events = [];
    const call = await python;
    const canSuspend = withPage && !relay;
    post({
      id,
      value: await (canSuspend ? call.callPromising(name, values, link) : call(name, values, withPage && link)),
    });
  } catch (error) {
    post({ id, error: String(error) });
  }
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ("event" in data) {
    events.push(data.event);
    wake();
  } else if ("files" in data) {
    relay = data.relay;
    python = start(data);
    python.catch(die);
  } else {
    answer(data);
  }
});
