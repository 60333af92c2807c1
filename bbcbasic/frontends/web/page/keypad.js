// Keys to touch: a game's few large ones, and a whole keyboard. Each is down for as long as a finger is on it.

import { element } from "./dom.js";

/** @import { Send } from "./screen.js" */

const ROWS = [
  "escape ` [ ] \\ - = backspace",
  "1 2 3 4 5 6 7 8 9 0",
  "q w e r t y u i o p",
  "a s d f g h j k l ;",
  "z x c v b n m , . /",
  "shift capslock ' space return",
  "left up down right",
].map((row) => row.split(" "));
const PLAIN = "`1234567890-=[]\\;',./";
const SHIFTED = '~!@#$%^&*()_+{}|:"<>?';
const LABELS = /** @type {Record<string, string>} */ ({
  escape: "Esc",
  backspace: "Delete",
  capslock: "Caps",
  left: "←",
  right: "→",
  up: "↑",
  down: "↓",
});

export class Keypad {
  element = element("div", { className: "keypad" });
  #send;
  #shift = false;
  /** BASIC's keywords are in capitals. */
  #caps = true;
  /** @type {Map<HTMLButtonElement, string>} */
  #keys = new Map();

  /** @param {Send} send @param {string[]} buttons The names of the keys that a game uses. */
  constructor(send, buttons) {
    this.#send = send;
    const whole = element("div", { className: "whole" }, ...ROWS.map((row) => this.#row(row, true)));
    if (buttons.length) {
      const few = element("div", { className: "few" }, this.#row(buttons, false));
      const swap = element("button", { className: "swap" }, "All keys");
      swap.onclick = () => {
        [few.hidden, whole.hidden] = [whole.hidden, few.hidden];
        swap.textContent = whole.hidden ? "All keys" : "Game keys";
      };
      whole.hidden = true;
      this.element.append(few, swap);
    }
    this.element.prepend(whole);
    this.element.oncontextmenu = (event) => event.preventDefault();
    this.#label();
  }

  /** @param {string[]} names @param {boolean} latches Shift and Caps stay on, for typing with one finger. */
  #row(names, latches) {
    return element("div", { className: "row" }, ...names.map((name) => this.#key(name, latches)));
  }

  /** @param {string} name @param {boolean} latches */
  #key(name, latches) {
    const key = element("button", { tabIndex: -1, className: name.length > 1 ? `named ${name}` : "" });
    this.#keys.set(key, name);
    const isLatch = latches && (name === "shift" || name === "capslock");
    key.onmousedown = (event) => event.preventDefault(); // The screen keeps the focus.
    key.onpointerdown = (event) => {
      key.setPointerCapture(event.pointerId);
      key.classList.add("held");
      if (!isLatch) this.#send("press", name, this.#text(name));
      else if (name === "shift") this.#setShift(!this.#shift);
      else this.#caps = !this.#caps;
      this.#label();
    };
    key.onlostpointercapture = () => {
      key.classList.remove("held");
      if (isLatch) return;
      this.#send("release", name);
      if (this.#shift) this.#setShift(false);
      this.#label();
    };
    return key;
  }

  /** @param {boolean} isOn */
  #setShift(isOn) {
    this.#shift = isOn;
    if (isOn) this.#send("press", "leftshift", "");
    else this.#send("release", "leftshift");
  }

  /** @param {string} name */
  #text(name) {
    if (name.length > 1) return /^keypad.$/.test(name) ? name.slice(-1) : "";
    if (PLAIN.includes(name)) return this.#shift ? SHIFTED.charAt(PLAIN.indexOf(name)) : name;
    return this.#caps === this.#shift ? name : name.toUpperCase();
  }

  #label() {
    for (const [key, name] of this.#keys) {
      key.textContent = LABELS[name] ?? (this.#text(name) || name.charAt(0).toUpperCase() + name.slice(1));
      key.classList.toggle("on", (name === "shift" && this.#shift) || (name === "capslock" && this.#caps));
    }
  }
}
