// Which program the page has: an example, a link's, or a draft. Changing an example or a link's makes a draft of it.
//
// The tab's history says which it is, by a fragment or else a draft's id. So Reload and Back do as they should.

import { byId } from "./by-id.js";
import { element } from "./dom.js";
import { Drafts } from "./drafts.js";
import { fromFragment } from "./link.js";

/** @import { Draft, Program } from "./drafts.js" */
/** @import { Outline } from "./editor.js" */
/** @typedef {Program & { summary: string, keys: string, outline: Outline }} Example */
/** @typedef {Program & Partial<Example> & { start: "edit" | "watch" | "play" }} Shown */

const EXAMPLE = "example=";
const NEW = "new";

export class Shelf {
  /** @type {Program} */
  program;
  /** The program as this tab last stored it, if it is the visitor's own. @type {Draft | undefined} */
  #draft;
  #drafts = new Drafts();
  #chooser = byId("programs", HTMLSelectElement);
  /** The chooser's value for the program. */
  #choice = "";
  #turn = 0;
  #examples;
  #blank;
  #machines;
  #show;
  #say;

  /**
   * @param {[Example, ...Example[]]} examples A first-time visitor is given the first.
   * @param {string[]} machines
   * @param {(shown: Shown) => void} show
   * @param {(message?: string) => void} say
   */
  constructor(examples, machines, show, say) {
    this.#examples = examples;
    this.#machines = machines;
    this.#show = show;
    this.#say = say;
    this.program = this.#blank = { name: "untitled", text: "", machine: examples[0].machine };
    this.#chooser.onchange = () => {
      const choice = this.#chooser.value;
      this.#go(choice.startsWith("#") ? null : choice, choice.startsWith("#") ? choice : "");
    };
    addEventListener("popstate", () => this.follow());
    addEventListener("storage", () => this.#list());
    addEventListener("beforeunload", (event) => this.#drafts.unstored.size && event.preventDefault());
  }

  /** Shows what the tab's history asks for. */
  async follow() {
    const turn = ++this.#turn;
    const fragment = location.hash.slice(1);
    this.#say();
    if (!fragment) return this.#showOwn();
    if (fragment === NEW) return this.#take({ ...this.#blank, start: "edit" }, `#${NEW}`);
    try {
      const shown = fragment.startsWith(EXAMPLE)
        ? this.#example(fragment.slice(EXAMPLE.length))
        : { name: "shared", ...(await fromFragment(fragment, this.#machines)) };
      const start = shown === this.#examples[0] ? "watch" : "play";
      if (turn === this.#turn) this.#take({ ...shown, start }, `#${fragment}`);
    } catch (error) {
      if (turn !== this.#turn) return;
      if (!this.#choice) this.#showOwn();
      this.#say(/** @type {Error} */ (error).message);
    }
  }

  /** @param {Partial<Program>} changes */
  change(changes) {
    const old = this.#draft;
    this.program = this.#draft = this.#drafts.keep({ ...this.program, ...changes }, old);
    const { id, name } = this.#draft;
    if (old && old.id !== id) this.#say(`Another tab has changed ${old.name}, so this tab's is now ${name}.`);
    if (id !== this.#choice || name !== old?.name) {
      this.#choice = id;
      history.replaceState(id, "", location.pathname + location.search);
      this.#list();
    }
    this.#warn();
  }

  /** Makes a draft of it, and shows that. @param {Program} program */
  add(program) {
    this.#go(this.#drafts.keep(program).id);
  }

  delete() {
    if (!this.#draft || !confirm(`Delete ${this.#draft.name} from this browser?`)) return;
    this.#drafts.delete(this.#draft.id);
    this.#go(null);
  }

  /** @param {string | null} id @param {string} hash */
  #go(id, hash = "") {
    history.pushState(id, "", location.pathname + location.search + hash);
    this.follow();
  }

  /** The tab's own draft, or else the newest, or else the first example. */
  #showOwn() {
    const draft = this.#drafts.get(history.state) ?? this.#drafts.all()[0];
    if (!draft) return this.#take({ ...this.#examples[0], start: "watch" }, `#${EXAMPLE}${this.#examples[0].name}`);
    history.replaceState(draft.id, "");
    this.#take({ ...draft, start: "edit" }, draft.id, draft);
  }

  /** @param {string} name */
  #example(name) {
    const example = this.#examples.find((each) => each.name === name);
    if (!example) throw new Error("This playground has no example of that name.");
    return example;
  }

  /** @param {Shown} shown @param {string} choice @param {Draft} [draft] */
  #take(shown, choice, draft) {
    [this.program, this.#choice, this.#draft] = [shown, choice, draft];
    this.#list();
    this.#warn();
    this.#show(shown);
  }

  #list() {
    const drafts = this.#drafts.all().map(({ id, name }) => new Option(name, id));
    const examples = this.#examples.map(({ name, summary }) => new Option(`${name}: ${summary}`, `#${EXAMPLE}${name}`));
    this.#chooser.replaceChildren(
      new Option("New program", `#${NEW}`),
      ...(drafts.length ? [element("optgroup", { label: "Yours, kept in this browser" }, ...drafts)] : []),
      element("optgroup", { label: "Examples" }, ...examples),
    );
    this.#chooser.value = this.#choice;
    if (!this.#chooser.value) {
      this.#chooser.prepend(new Option(this.#draft?.name ?? "From a link", this.#choice, true, true));
    }
    byId("delete").hidden = !this.#draft;
  }

  #warn() {
    const { unstored, fault } = this.#drafts;
    const warning = `This browser's storage is ${fault}, so your changes will be lost with this page. Save them to a file.`;
    if (byId("storage").textContent !== warning || !unstored.size) {
      byId("storage").textContent = unstored.size ? warning : "";
    }
  }
}
