// The playground's player, with its buttons, and the way between it and the editor.

import { byId } from "./by-id.js";
import { button, controls, savedFiles } from "./controls.js";
import { Player } from "./player.js";

/** @import { Editor } from "./editor.js" */
/** @import { Report } from "./player.js" */
/** @import { Runtime } from "./runtime.js" */

const ICONS = { prompt: "M5 6l6 6-6 6M13 18h7", edit: "M4 20l1-4L16 5l3 3L8 19z" };
const ESCAPE = 17;

export class Computer {
  #machines;
  #editor;
  #name;
  #chooser = byId("machine", HTMLSelectElement);
  /** The file that holds the editor's text, if that was run. */
  #file = "";
  /** The run that Run began has not yet reached the prompt. */
  #isFirstRun = false;
  #leavesAtEnd = false;

  /**
   * @param {Runtime} runtime
   * @param {Record<string, { title: string, words: string[] }>} machines
   * @param {Editor} editor
   * @param {() => string} name Gives the program's.
   */
  constructor(runtime, machines, editor, name) {
    this.#machines = machines;
    this.#editor = editor;
    this.#name = name;
    const player = new Player(byId("player"), runtime);
    this.player = player;
    this.#chooser.append(...Object.entries(machines).map(([id, { title }]) => new Option(title, id)));
    const buttons = controls(player, () => this.run());
    const prompt = button("Prompt", ICONS.prompt, () => {
      this.prompt();
      this.setView("keys");
      player.focus();
    });
    buttons.children[1]?.after(prompt);
    const edit = button("Edit", ICONS.edit, () => this.setView("program"));
    edit.id = "edit";
    byId("run-buttons").prepend(buttons, edit);
    player.element.before(savedFiles(player)); // The screen keeps Tab, so nothing after it could be reached.
    player.screen.canvas.parentElement?.addEventListener("click", () => this.setView("keys"));
    player.element.addEventListener("keydown", (event) => this.#watchForEscape(event));
    player.addEventListener("state", () => {
      if (player.state !== "prompt") return;
      if (this.#leavesAtEnd && this.hasKeys) this.backToEditor();
      this.#isFirstRun = this.#leavesAtEnd = false;
    });
    player.addEventListener("error", (event) => {
      const { number, file, row } = /** @type {CustomEvent<Report>} */ (event).detail;
      if (number === ESCAPE || !row || file !== this.#file) return;
      this.setView("program");
      editor.showFailure(row);
    });
  }

  get machine() {
    return this.#chooser.value;
  }

  set machine(id) {
    this.#chooser.value = id in this.#machines ? id : (Object.keys(this.#machines)[0] ?? "");
  }

  get hasKeys() {
    return this.player.element.contains(document.activeElement);
  }

  run() {
    this.#start(true);
  }

  /** Runs, and gives the program the keys. */
  play() {
    this.run();
    this.player.focus();
  }

  /** A new machine, with the editor's text in a file for LOAD. */
  prompt() {
    this.#start(false);
  }

  /** Does the last of `run` and `prompt` again. */
  again() {
    this.#start(Boolean(this.#file));
  }

  backToEditor() {
    this.setView("program");
    // A phone's own keyboard would cover the screen.
    if (!matchMedia("(pointer: coarse)").matches) this.#editor.focus();
  }

  /** A phone has room for the editor or the keys to touch, but not both. @param {"program" | "keys"} view */
  setView(view) {
    document.body.dataset.view = view;
  }

  /** @param {boolean} runs */
  #start(runs) {
    const file = `${this.#name().replace(/[^\w-]/g, "_")}.bas`;
    const words = [...(this.#machines[this.machine]?.words ?? []), ...(runs ? ["--", file] : [])];
    this.player.run({ words, files: { [file]: this.#editor.takeForRun() } });
    [this.#file, this.#isFirstRun, this.#leavesAtEnd] = [runs ? file : "", runs, false];
  }

  /** Escape goes back to the editor, once it has nothing to stop. @param {KeyboardEvent} event */
  #watchForEscape({ key, repeat }) {
    if (repeat) return;
    this.#leavesAtEnd = key === "Escape" && this.#isFirstRun;
    if (key === "Escape" && this.player.state !== "running") this.backToEditor();
  }
}
