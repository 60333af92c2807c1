// The browser's key events, as presses of the machine's keys. machine/keys.py has their names.

import { element } from "./dom.js";

/** @import { Send } from "./screen.js" */

/** The places whose names are not just their `code` in lower case, less any "Key", "Digit" or "Arrow". */
const PLACES = /** @type {Record<string, string>} */ ({
  ShiftLeft: "leftshift",
  ShiftRight: "rightshift",
  ControlLeft: "leftctrl",
  ControlRight: "rightctrl",
  AltLeft: "leftalt",
  AltRight: "rightalt",
  Enter: "return",
  Pause: "break",
  PrintScreen: "print",
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  IntlBackslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
  NumpadAdd: "keypad+",
  NumpadSubtract: "keypad-",
  NumpadMultiply: "keypad*",
  NumpadDivide: "keypad/",
  NumpadDecimal: "keypad.",
});

/** A letter is known by what it types, on any layout, and another key by its place. @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return (
    PLACES[code] ??
    code
      .replace(/^(Key|Digit|Arrow)/, "")
      .replace("Numpad", "keypad")
      .toLowerCase()
  );
}

/** The browser keeps pasting, zooming, its own tools, and Shift-Tab as the way out. @param {KeyboardEvent} event */
function isBrowsers({ key, metaKey, ctrlKey, altKey, shiftKey }) {
  if (metaKey || key === "F11" || key === "F12") return true;
  return (shiftKey && (key === "Tab" || key === "Insert")) || (ctrlKey && !altKey && /^[-+=0v]$/i.test(key));
}

/** An unseen field that takes the keys while it has the focus. Accents and pasting need a field. @param {Send} send */
export function keyboardField(send) {
  const field = element("textarea", {
    className: "keyboard-field",
    ariaLabel: "The computer's keyboard. Shift-Tab leaves it.",
    inputMode: "none",
    autocomplete: "off",
    spellcheck: false,
  });
  /** By place, since Shift may change what a key types while it is held. @type {Map<string, string>} */
  const held = new Map();
  const takeText = () => {
    send("paste", field.value);
    field.value = "";
  };
  field.onkeydown = (event) => {
    if (isBrowsers(event) || event.isComposing || /^(Dead|Process|Unidentified)$/.test(event.key)) return;
    event.preventDefault();
    if (event.repeat) return; // The machine repeats keys at its own rate.
    const name = nameOf(event);
    held.set(event.code, name);
    const text = /^keypad.$/.test(name) ? name.slice(-1) : event.key; // whatever the state of Num Lock
    send("press", name, [...text].length === 1 ? text : "");
  };
  field.onkeyup = ({ code }) => {
    send("release", held.get(code) ?? "");
    held.delete(code);
  };
  field.onblur = () => send("release all");
  field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || takeText());
  field.addEventListener("compositionend", takeText);
  return field;
}
