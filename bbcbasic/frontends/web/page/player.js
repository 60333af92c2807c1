// A computer in a page: its screen, keys to touch, sound, and what it has to say. player.css is its style.
//
//   const player = new Player(document.querySelector("main"), new Runtime(settings.runtime));
//   player.addEventListener("error", ({ detail }) => markLine(detail.line));
//   player.run({ words: ["--machine=bbc", "hello"], files: { hello: 'PRINT "Hello"' } });
//
// Its events, by their `detail`:
//   state     the new `state`
//   progress  the fraction of Python that has been downloaded
//   error     a Report of an error that the program did not trap
//   text      more of the text printed
//   files     the new `savedFiles`

import { element } from "./dom.js";
import { keyboardField } from "./keyboard.js";
import { Keypad } from "./keypad.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";

/** @import { Python, Runtime } from "./runtime.js" */
/** @import { Frame, Send } from "./screen.js" */

/**
 * @typedef {object} Job
 * @property {string[]} [words] Those of a `bbcrun` command. With no program among them, it gives the prompt.
 * @property {Record<string, string | Uint8Array>} [files] The filing system, by host name.
 * @property {Uint8Array | Promise<Uint8Array>} [archive] A zip of more files.
 */
/** @typedef {"loading" | "running" | "prompt" | "stopped" | "failed"} State */
/**
 * @typedef {object} Report
 * @property {number} number
 * @property {string} message
 * @property {number} line
 * @property {string} file The one that holds the failing line, or "" if the program is no longer as it was loaded.
 * @property {number} row Of that file, or 0.
 * @property {string[]} rows The machine's report, and what stands under it.
 */
/**
 * @typedef {object} Update What frontend.py posts.
 * @property {Frame} [frame]
 * @property {{ samples: Uint8Array, rate: number }} [sound]
 * @property {State} [state]
 * @property {boolean} [began] A program or a typed line has started.
 * @property {Report} [error]
 * @property {string[]} [notices]
 * @property {Record<string, Uint8Array>} [files]
 * @property {string} [text] Each update that has this must be answered with "seen".
 */

/** After this, a program that has not heeded Stop loses its worker. */
const STOP_GRACE_MS = 2000;
const HIDDEN_UPDATE_MS = 1000;
const MOST_NOTICES = 8;
const ESCAPE = 17;

export class Player extends EventTarget {
  /** @type {State} */
  state = "stopped";
  /** What this run has written, as of its last return to the prompt, or its end. @type {Record<string, Uint8Array>} */
  savedFiles = {};
  speaker = new Speaker();
  screen;
  keypad;
  runtime;
  /** @type {Promise<Python> | undefined} */
  #python;
  /** The worker, while a job is in it. @type {Python | undefined} */
  #busy;
  /** Settles when the last job has left the worker. @type {Promise<unknown>} */
  #finished = Promise.resolve();
  #turn = 0;
  #field;
  #progress = element("progress", { ariaLabel: "Download" });
  #message = element("p", { role: "status" });
  #report = element("div", { className: "report", role: "alert" });
  #notices = element("div", { className: "notices", role: "log" });

  /** @type {Send} */
  #send = (...event) => this.#busy?.send(event);

  /** @param {HTMLElement} container What it is to fill. @param {Runtime} runtime @param {string[]} buttons For Keypad. */
  constructor(container, runtime, buttons = []) {
    super();
    this.element = container;
    this.runtime = runtime;
    const stage = element("div", { className: "stage" });
    this.screen = new Screen(stage, this.#send);
    this.keypad = new Keypad(this.#send, buttons);
    this.keypad.element.hidden = !matchMedia("(pointer: coarse)").matches;
    this.#field = keyboardField(this.#send);
    const curtain = element("div", { className: "curtain" }, this.#message, this.#progress);
    stage.append(this.screen.canvas, this.#field, this.speaker.hint, curtain);
    stage.onmousedown = (event) => {
      if (this.state !== "failed") event.preventDefault();
      this.focus();
    };
    this.element.classList.add("player");
    this.element.replaceChildren(
      element("div", { className: "monitor" }, stage, this.#report, this.#notices),
      this.keypad.element,
    );
    runtime.addEventListener("progress", () => {
      this.#progress.value = runtime.progress;
      if (this.state === "loading") this.#setLoading();
      this.#emit("progress", runtime.progress);
    });
    this.#setState("stopped");
  }

  /** Gets a worker ready, so that the next `run` starts at once. */
  async prepare() {
    const old = this.#python;
    this.#python = (async () => {
      const kept = await old?.catch(() => undefined);
      if (kept?.alive) return kept;
      const python = await this.runtime.start();
      await python.call("bbcbasic.cli.browser.prepare").catch((cause) => {
        python.end();
        throw new Error("BBC BASIC could not start in this browser. It may be short of memory, or too old.", { cause });
      });
      return python;
    })();
    return this.#python;
  }

  /** Stops what is running, and starts this on a new machine. Settles when it has ended. @param {Job} job */
  async run({ words = [], files = {}, archive = new Uint8Array() } = {}) {
    const stopped = this.stop();
    const turn = this.#turn;
    this.#setLoading();
    try {
      const [python, zip] = await Promise.all([stopped.then(() => this.prepare()), archive]);
      if (turn !== this.#turn) return;
      const encoder = new TextEncoder();
      const named = Object.entries(files).map(([name, data]) => [
        name,
        typeof data === "string" ? encoder.encode(data) : data,
      ]);
      const ended = this.#runIn(python, [words, Object.fromEntries(named), zip]);
      this.#finished = ended.catch(() => {});
      await ended;
      if (turn === this.#turn) this.#setState("stopped");
    } catch (error) {
      if (turn !== this.#turn) return;
      const { message, cause } = /** @type {Error} */ (error);
      if (cause) console.error(cause);
      this.#setState("failed", message);
    }
  }

  /** Ends the run, whatever it is doing. The picture stays. */
  async stop() {
    this.#turn++;
    const python = this.#busy;
    this.#send("stop");
    if (this.state !== "failed") this.#setState("stopped");
    const timer = setTimeout(() => python?.end(), STOP_GRACE_MS);
    await this.#finished;
    clearTimeout(timer);
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /** Types this at the machine's keyboard. @param {string} text */
  type(text) {
    this.#send("paste", text);
  }

  /** Presses a key and lets it go. @param {string} name As in machine/keys.py. */
  tap(name) {
    this.#send("press", name, "");
    this.#send("release", name);
  }

  /** @param {Python} python @param {unknown[]} values */
  async #runIn(python, values) {
    const turn = this.#turn;
    this.#notices.replaceChildren();
    this.#report.textContent = "";
    this.savedFiles = {};
    this.#emit("files", this.savedFiles);
    this.#busy = python;
    python.onUpdate = (update) => this.#take(update, turn);
    try {
      const { refusal } = await python.call("bbcbasic.cli.browser.run", values, true).catch((cause) => {
        python.end();
        throw new Error("The computer has crashed. Run starts it afresh.", { cause });
      });
      if (refusal) throw new Error(refusal);
    } finally {
      this.#busy = undefined;
    }
  }

  /** @param {Update} update @param {number} turn */
  #take({ frame, sound, state, began, error, notices = [], files, text }, turn) {
    if (text !== undefined) {
      const seen = () => turn === this.#turn && this.#send("seen");
      if (document.hidden) setTimeout(seen, HIDDEN_UPDATE_MS);
      else seen();
    }
    if (frame) this.screen.show(frame);
    if (files) {
      this.savedFiles = files;
      this.#emit("files", files);
    }
    if (turn !== this.#turn) return;
    if (sound) this.speaker.play(sound);
    if (text) this.#emit("text", text);
    if (began || error) this.#report.replaceChildren(...(error && error.number !== ESCAPE ? marked(error.rows) : []));
    if (error) this.#emit("error", error);
    this.#notices.append(...notices.map((notice) => element("p", {}, notice)));
    while (this.#notices.childElementCount > MOST_NOTICES) this.#notices.firstChild?.remove();
    if (state && state !== "stopped") this.#setState(state); // `run` says how it has ended.
  }

  #setLoading() {
    this.#setState("loading", this.runtime.progress < 1 ? "Loading BBC BASIC" : "Starting");
  }

  /** @param {State} state @param {string} message */
  #setState(state, message = "") {
    const isNew = state !== this.state;
    this.state = this.element.dataset.state = state;
    this.#message.textContent = message;
    if (isNew) this.#emit("state", state);
  }

  /** @param {string} type @param {unknown} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/** A row that only points into the one above becomes a mark in it, which holds when rows wrap. @param {string[]} rows */
function marked(rows) {
  const place = (/** @type {number} */ i) => (/^ *\^$/.test(rows[i] ?? "") ? (rows[i]?.length ?? 0) - 1 : -1);
  return rows.flatMap((row, i) => {
    const at = place(i + 1);
    if (at < 0) return place(i) < 0 ? element("div", {}, row) : [];
    return element("div", {}, row.slice(0, at), element("mark", {}, row[at] ?? " "), row.slice(at + 1));
  });
}
