// The playground: an editor beside a computer. docs/playground.md is its manual.

import { Assistant } from "./assistant.js";
import { byId } from "./by-id.js";
import { Computer } from "./computer.js";
import { button } from "./controls.js";
import { element, readSettings } from "./dom.js";
import { Editor } from "./editor.js";
import { toFragment } from "./link.js";
import { Runtime } from "./runtime.js";
import { Shelf } from "./shelf.js";

/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { Outline } from "./editor.js" */
/** @import { Shown } from "./shelf.js" */

const ICONS = {
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  save: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 20h14",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  share: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
};
const LARGEST_FILE = 8 * 2 ** 20;

const settings = readSettings();
const runtime = new Runtime(settings.runtime);
const assistant = new Assistant(runtime);
export const editor = new Editor(byId("editor"), assistant);
const computer = new Computer(runtime, settings.machines, editor, () => shelf.program.name);
export const { player } = computer;
const shelf = new Shelf(settings.examples, Object.keys(settings.machines), show, say);
const about = byId("about").textContent;
let hasCheckFailed = false;

/** Puts a message over the page, or with none takes it away. @param {string} message */
function say(message = "") {
  byId("notice").hidden = !message;
  byId("notice").querySelector("p")?.replaceChildren(message);
}

/** Wraps an action whose errors are for the visitor. @param {() => Promise<unknown>} action */
const telling = (action) => () => action().catch((error) => say(error.message));

/** @param {Shown} shown */
function show({ text, machine, outline, keys, start }) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close("");
  byId("size").textContent = "";
  showMarks("Checking…", "");
  editor.show(text, outline);
  computer.machine = machine;
  byId("about").textContent = keys ? `Keys: ${keys}` : about;
  if (start === "edit") computer.prompt();
  else computer.run();
  computer.setView(start === "play" ? "keys" : "program");
  if (window !== top) return; // In a frame, the focus is not this page's to take.
  if (start === "play") player.focus();
  else computer.backToEditor();
}

/** @param {string} words @param {string} severity */
function showMarks(words, severity) {
  Object.assign(byId("marks"), { textContent: words, className: severity, disabled: !/error|warning/.test(severity) });
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than BASIC's memory.`);
  say(`Opening ${file.name}…`);
  const { notes, ...program } = await assistant.ask("open_file", new Uint8Array(await file.arrayBuffer()), [file.name]);
  shelf.add(program);
  say(notes.join("\n"));
}

async function save() {
  const [dialog, field] = [byId("saving", HTMLDialogElement), byId("name", HTMLInputElement)];
  field.value = shelf.program.name;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (!dialog.returnValue) return;
  if (field.value !== shelf.program.name) shelf.change({ name: field.value });
  const isText = dialog.returnValue === "text";
  const data = isText ? editor.text : await assistant.ask("tokenised", editor.text, [field.value]);
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  element("a", { href, download: field.value + (isText ? ".bas" : ".bbc") }).click();
}

async function share() {
  const field = byId("link", HTMLInputElement);
  field.value = new URL(`#${await toFragment(shelf.program)}`, location.href).href;
  const length = `It has ${counted(field.value.length, "character")}.`;
  byId("copied").textContent = `Copy the link from the box. ${length}`;
  byId("sharing", HTMLDialogElement).showModal();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    byId("copied").textContent = `The link has been copied. ${length}`;
  } catch {} // It is still selected, for the visitor to copy.
}

editor.addEventListener("edit", () => shelf.change({ text: editor.text }));
editor.addEventListener("outline", (event) => {
  const { size } = /** @type {CustomEvent<Outline>} */ (event).detail;
  byId("size").textContent = size ? counted(size, "byte") : "";
});
editor.addEventListener("marks", (event) => {
  const marks = /** @type {CustomEvent<Diagnostic[] | Error>} */ (event).detail;
  hasCheckFailed = marks instanceof Error;
  if (marks instanceof Error) return showMarks(marks.message, "");
  const kinds = ["error", "warning"].filter((kind) => marks.some(({ severity }) => severity === kind));
  const counts = kinds.map((kind) => counted(marks.filter(({ severity }) => severity === kind).length, kind));
  showMarks(counts.join(", ") || "No mistakes found", kinds[0] ?? "clean");
});
// A download that failed the checker may since have worked for Run.
player.addEventListener("state", () => {
  if (hasCheckFailed && ["running", "prompt"].includes(player.state)) editor.study();
});
byId("marks").onclick = () => editor.listMarks();
byId("notice")
  .querySelector("button")
  ?.addEventListener("click", () => say());
byId("machine").addEventListener("change", () => {
  shelf.change({ machine: computer.machine });
  computer.again();
});

const picker = byId("picker", HTMLInputElement);
picker.onchange = telling(() => open(picker.files?.[0]).finally(() => (picker.value = "")));
document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener(
  "drop",
  (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    telling(() => open(file))();
  },
  true,
);

/** @type {Record<string, () => unknown>} */
const SHORTCUTS = { Enter: () => computer.play(), s: telling(save), o: () => picker.click() };
document.addEventListener(
  "keydown",
  (event) => {
    const act = (event.ctrlKey || event.metaKey) && !event.altKey && SHORTCUTS[event.key];
    // A program may want Ctrl with a letter.
    if (!act || document.querySelector("dialog[open]") || (event.key !== "Enter" && computer.hasKeys)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) act();
  },
  true,
);

const deleteButton = button("Delete", ICONS.delete, () => shelf.delete());
deleteButton.id = "delete";
deleteButton.classList.add("minor");
byId("file-buttons").append(
  deleteButton,
  button("Open", ICONS.open, () => picker.click()),
  button("Save", ICONS.save, telling(save)),
  button("Share", ICONS.share, telling(share)),
);
shelf.follow();
