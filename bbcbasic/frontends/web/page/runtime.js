// Python in a worker. A page has one Runtime, and any number of Pythons made from it.
//
//   const python = await new Runtime(settings.runtime).start();
//   await python.call("bbcbasic.frontends.streams.printable", ["text"]);

import { download } from "./download.js";

/** @import { Source } from "./download.js" */
/** @typedef {{ files: Record<string, Source>, packages: Source[] }} Sources */
/** @typedef {{ files: Record<string, Blob>, packages: Blob[], relay: string }} Boot */
/** @typedef {{ id: number, name: string, values: unknown[], withPage: boolean }} Call */
/** @typedef {Boot | Call | { event: unknown }} ToWorker */
/** @typedef {{ update: unknown } | { died: string } | { id: number, value?: unknown, error?: string }} ToPage */

const WORKER = new URL("worker.js", import.meta.url).href;
/** A module whose one type is a function that gives an externref, and which has an exception tag. */
const MODERN_WASM = "0061736d010000000108026000006000016f0d03010000";

/** Why this browser cannot run Python, or "". */
function shortcoming() {
  if (typeof WebAssembly !== "object") return "WebAssembly is missing or turned off, as it is in a lockdown mode";
  const probe = Uint8Array.from(MODERN_WASM.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
  if (!WebAssembly.validate(probe) || !self.DecompressionStream) return "it is too old";
  if ("Suspending" in WebAssembly || navigator.serviceWorker) return "";
  return isSecureContext
    ? "it has neither JSPI nor service workers, which a private window may turn off"
    : "it has no JSPI, and without that the page's address must start with https";
}

/** @param {string} why @param {unknown} [cause] */
function cannotRun(why, cause) {
  return new Error(`This browser cannot run BBC BASIC: ${why}. A recent Chrome, Firefox or Safari can.`, { cause });
}

async function startRelay() {
  const registration = await navigator.serviceWorker.register(new URL("relay.js", import.meta.url)).catch((cause) => {
    throw cannotRun("it has no JSPI, and refuses a service worker, as it may when cookies are blocked", cause);
  });
  const service = registration.installing ?? registration.waiting ?? registration.active;
  while (service && service.state !== "activated" && service.state !== "redundant") {
    await new Promise((resolve) => service.addEventListener("statechange", resolve, { once: true }));
  }
}

/** Downloads Python once. A "progress" event says that `progress` has changed. */
export class Runtime extends EventTarget {
  /** The fraction that has come. */
  progress = 0;
  #sources;
  /** @type {Promise<Omit<Boot, "relay">> | undefined} */
  #downloaded;

  /** @param {Sources} sources */
  constructor(sources) {
    super();
    this.#sources = sources;
  }

  /** A new worker. If there can be none, the error's message is for the visitor. */
  async start() {
    const why = shortcoming();
    if (why) throw cannotRun(why);
    const needsRelay = !("Suspending" in WebAssembly);
    this.#downloaded ??= this.#download();
    const [downloaded] = await Promise.all([this.#downloaded, needsRelay && startRelay()]);
    return new Python(downloaded, needsRelay);
  }

  /** If one file fails, all are given up, and the next `start` begins again. */
  async #download() {
    const named = Object.entries(this.#sources.files);
    const sources = [...named.map(([, source]) => source), ...this.#sources.packages];
    const total = sources.reduce((sum, { size }) => sum + size, 0);
    const attempt = new AbortController();
    let done = 0;
    /** @param {number} bytes */
    const count = (bytes) => {
      done += bytes;
      if (!attempt.signal.aborted) this.#setProgress(done / total);
    };
    const blobs = await Promise.all(sources.map((source) => download(source, count, attempt.signal))).catch((error) => {
      attempt.abort();
      this.#downloaded = undefined;
      this.#setProgress(0);
      throw error;
    });
    const packages = blobs.splice(named.length);
    return { files: Object.fromEntries(named.map(([name], i) => [name, /** @type {Blob} */ (blobs[i])])), packages };
  }

  /** @param {number} fraction */
  #setProgress(fraction) {
    this.progress = fraction;
    this.dispatchEvent(new Event("progress"));
  }
}

/** One worker. Once it has died or been ended, every call fails: start another. */
export class Python {
  alive = true;
  /** Given what a call that has the page posts. @type {(update: any) => void} */
  onUpdate = () => {};
  #worker;
  #mailbox;
  #lastId = 0;
  /** @type {Map<number, { resolve: (value: any) => void, reject: (error: Error) => void }>} */
  #calls = new Map();

  /** @param {Omit<Boot, "relay">} downloaded @param {boolean} needsRelay */
  constructor(downloaded, needsRelay) {
    this.#mailbox = needsRelay ? new Mailbox() : undefined;
    // A worker made from a blob is under the page's Content-Security-Policy. One at its own address is the relay's.
    const blob = new Blob([`import ${JSON.stringify(WORKER)};`], { type: "text/javascript" });
    this.#worker = new Worker(needsRelay ? WORKER : URL.createObjectURL(blob), { type: "module" });
    this.#worker.onerror = (event) => this.end(event.message ?? "The worker could not be started.");
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.postMessage({ ...downloaded, relay: this.#mailbox?.address ?? "" });
  }

  /**
   * Calls a Python function. Strings, numbers, arrays, plain objects and bytes go both ways.
   * @param {string} name With its module's.
   * @param {unknown[]} values
   * @param {boolean} withPage Give it a `Page` as its first argument.
   * @returns {Promise<any>}
   */
  call(name, values = [], withPage = false) {
    return new Promise((resolve, reject) => {
      if (!this.alive) throw new Error("The worker has ended.");
      this.#calls.set(++this.#lastId, { resolve, reject });
      this.#mailbox?.empty();
      this.#worker.postMessage({ id: this.#lastId, name, values, withPage });
    });
  }

  /** Gives an event to the call that has the page. @param {unknown} event */
  send(event) {
    if (this.#mailbox) this.#mailbox.put(event);
    else this.#worker.postMessage({ event });
  }

  /** @param {string} why */
  end(why = "The worker was ended.") {
    this.alive = false;
    this.#worker.terminate();
    this.#mailbox?.close();
    for (const { reject } of this.#calls.values()) reject(new Error(why));
    this.#calls.clear();
  }

  /** @param {ToPage} message */
  #receive(message) {
    if ("update" in message) return this.onUpdate(message.update);
    if ("died" in message) return this.end(message.died);
    const call = this.#calls.get(message.id);
    this.#calls.delete(message.id);
    if (message.error) call?.reject(new Error(message.error));
    else call?.resolve(message.value);
  }
}

/** Holds events until relay.js asks for them. */
class Mailbox {
  #channel = new BroadcastChannel(crypto.randomUUID());
  address = new URL(`events?channel=${this.#channel.name}`, import.meta.url).href;
  /** @type {unknown[]} */
  #events = [];
  /** Set while the worker waits. @type {number | undefined} */
  #timer;

  constructor() {
    this.#channel.onmessage = ({ data: ms }) => {
      if (!ms || this.#events.length) this.#answer();
      else this.#timer = setTimeout(() => this.#answer(), ms);
    };
  }

  /** @param {unknown} event */
  put(event) {
    this.#events.push(event);
    if (this.#timer) this.#answer();
  }

  empty() {
    this.#events = [];
  }

  close() {
    this.#answer();
    this.#channel.close();
  }

  #answer() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#channel.postMessage(JSON.stringify(this.#events.splice(0)));
  }
}
