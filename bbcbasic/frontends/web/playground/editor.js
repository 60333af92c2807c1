// CodeMirror, with the assistant's colours, marks, completions and help. editor.css is its style.
//
// Its events, by their `detail`:
//   edit     nothing: the visitor has changed the text
//   outline  the text's Outline
//   marks    the checker's Diagnostics, or the Error for why there are none

import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap, openLintPanel, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  activateHover,
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { element } from "./dom.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { StateEffectType, Text } from "@codemirror/state" */
/** @import { DecorationSet } from "@codemirror/view" */
/** @import { Assistant } from "./assistant.js" */
/** @typedef {{ spans: [number, number, string][], size?: number }} Outline */

const CHECK_DELAY_MS = 500;

/** Decorations that last until they are replaced. @param {boolean} followsEdits Or else an edit removes them. */
function layer(followsEdits) {
  /** @type {StateEffectType<DecorationSet>} */
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (old, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ??
      (followsEdits || changes.empty ? old.map(changes) : Decoration.none),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { replace, field };
}

/** @param {EditorView} view */
function helpAtCursor(view) {
  const { head } = view.state.selection.main;
  activateHover(view, head, view.state.wordAt(head)?.to === head ? -1 : 1);
  return true;
}

const colours = layer(true);
const failure = layer(false);

export class Editor extends EventTarget {
  #assistant;
  #view;
  #checkTimer = 0;
  /** The text that was last run, and the edits since. @type {{ doc: Text, changes: ChangeSet } | undefined} */
  #run;

  /** @param {HTMLElement} container @param {Assistant} assistant */
  constructor(container, assistant) {
    super();
    this.#assistant = assistant;
    // Only in a shadow root does CodeMirror style itself in a way that the page's policy allows.
    const root = container.attachShadow({ mode: "open", delegatesFocus: true });
    root.append(element("link", { rel: "stylesheet", href: new URL("editor.css", import.meta.url).href }));
    this.#view = new EditorView({ parent: root, root });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Starts afresh, so that Undo never mixes two programs. @param {string} text @param {Outline} [outline] */
  show(text, outline) {
    this.#run = undefined;
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions() }));
    this.#view.dispatch({ effects: EditorView.scrollIntoView(0) });
    if (outline) this.#colour(outline);
    this.study();
  }

  focus() {
    this.#view.focus();
  }

  listMarks() {
    openLintPanel(this.#view);
  }

  /** Gives the text, and remembers it for `showFailure`. */
  takeForRun() {
    const { doc } = this.#view.state;
    this.#run = { doc, changes: ChangeSet.empty(doc.length) };
    this.#view.dispatch({ effects: failure.replace.of(Decoration.none) });
    return this.text;
  }

  /** Marks a row of the text that was run, wherever it now is, and goes there. @param {number} row */
  showFailure(row) {
    if (!this.#run || row > this.#run.doc.lines) return;
    const line = this.#view.state.doc.lineAt(this.#run.changes.mapPos(this.#run.doc.line(row).from, 1));
    const effects = failure.replace.of(Decoration.set(Decoration.line({ class: "failed" }).range(line.from)));
    // The cursor is not taken from someone who is typing.
    if (this.#view.hasFocus) return this.#view.dispatch({ effects });
    const scroll = EditorView.scrollIntoView(line.from, { y: "center" });
    this.#view.dispatch({ effects: [effects, scroll], selection: { anchor: line.to } });
  }

  #extensions() {
    return [
      [lintGutter(), lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), history()],
      [colours.field, failure.field, highlightSpecialChars(), EditorView.lineWrapping],
      placeholder('Type a program, such as PRINT "Hello"'),
      EditorView.contentAttributes.of({ "aria-label": "The program", autocapitalize: "characters" }),
      // Tab completes, as at the prompt. Enter always starts a line, since a new name may begin like an old one.
      autocompletion({ override: [(context) => this.#complete(context)], icons: false, defaultKeymap: false }),
      keymap.of(completionKeymap.map((key) => (key.key === "Enter" ? { key: "Tab", run: acceptCompletion } : key))),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, { key: "F1", run: helpAtCursor }]),
      hoverTooltip((_, at, side) => this.#help(side < 0 ? at - 1 : at), { hideOnChange: true, hoverTime: 500 }),
      EditorView.updateListener.of(({ docChanged, changes }) => {
        if (!docChanged) return;
        if (this.#run) this.#run.changes = this.#run.changes.compose(changes);
        this.#emit("edit");
        this.study();
      }),
    ];
  }

  /** An answer about a text that has since changed is undefined. @param {string} name @param {unknown[]} values */
  async #ask(name, ...values) {
    const { doc } = this.#view.state;
    const isStale = () => doc !== this.#view.state.doc;
    const answer = await this.#assistant.ask(name, doc.toString(), values, isStale).catch((error) => error);
    return isStale() ? undefined : answer;
  }

  /** Colours and checks the text. */
  async study() {
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), CHECK_DELAY_MS);
    const outline = await this.#ask("outline");
    if (outline) this.#colour(outline instanceof Error ? { spans: [] } : outline);
  }

  /** @param {Outline} outline */
  #colour(outline) {
    const ranges = outline.spans.map(([from, to, kind]) => Decoration.mark({ class: kind }).range(from, to));
    this.#view.dispatch({ effects: colours.replace.of(Decoration.set(ranges, true)) });
    this.#emit("outline", outline);
  }

  async #check() {
    const marks = await this.#ask("marks");
    if (!marks) return;
    this.#view.dispatch(setDiagnostics(this.#view.state, marks instanceof Error ? [] : marks));
    this.#emit("marks", marks);
  }

  /** @param {CompletionContext} context */
  async #complete({ pos, explicit }) {
    const found = await this.#ask("complete", pos, explicit);
    return found?.options ? found : null;
  }

  /** @param {number} at */
  async #help(at) {
    const found = await this.#ask("hover", at);
    if (!found?.text) return null;
    return {
      pos: found.from,
      end: found.to,
      create: () => ({ dom: element("pre", { className: "help" }, found.text) }),
    };
  }

  /** @param {string} type @param {unknown} [detail] */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
