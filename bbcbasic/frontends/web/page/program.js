// The page that plays one published program.

import { controls, savedFiles } from "./controls.js";
import { readSettings } from "./dom.js";
import { download, opened } from "./download.js";
import { Player } from "./player.js";
import { Runtime } from "./runtime.js";

const { runtime, program, words, buttons } = readSettings();
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
export const player = new Player(main, new Runtime(runtime), buttons);

/** @type {Uint8Array | undefined} */
let archive;

async function fetchArchive() {
  archive ??= new Uint8Array(await opened(await download(program)).arrayBuffer());
  return archive;
}

const run = () => player.run({ words, archive: fetchArchive() });

document.querySelector("header")?.append(controls(player, run));
document.querySelector("footer")?.prepend(savedFiles(player));
run();
if (window === top) player.focus();
