// The buttons that go with a Player.

import { element } from "./dom.js";

/** @import { Player } from "./player.js" */

const ICONS = {
  run: "M7 4.5v15l12-7.5z",
  stop: "M6.5 6.5h11v11h-11z",
  escape: "M19 19 6 6M6 15V6h9",
  sound: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  keys: "M3 6h18v12H3zM7 10h.01M10.3 10h.01M13.7 10h.01M17 10h.01M8 14.5h8",
  fullscreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

/** @param {string} label @param {string} icon An SVG path, in a square of 24. @param {() => unknown} act */
export function button(label, icon, act) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path?.setAttribute("d", icon);
  svg?.setAttribute("viewBox", "0 0 24 24");
  svg?.append(path ?? "");
  const properties = { className: "control", title: label, ariaLabel: label, onclick: () => act() };
  return element("button", properties, svg ?? "", element("span", {}, label));
}

/** Run, Stop, Escape, Sound, Keys and Full screen. @param {Player} player @param {() => unknown} run */
export function controls(player, run) {
  const { speaker, keypad } = player;
  /** @param {string} label @param {string} icon @param {() => unknown} act */
  const control = (label, icon, act) =>
    button(label, icon, () => {
      act();
      player.focus();
      update();
    });
  const start = control("Run", ICONS.run, run);
  const stop = control("Stop", ICONS.stop, () => player.stop());
  const escapeKey = control("Escape", ICONS.escape, () => player.tap("escape"));
  const sound = control("Sound", ICONS.sound, () => (speaker.muted = !speaker.muted));
  const keys = control("Keys", ICONS.keys, () => (keypad.element.hidden = !keypad.element.hidden));
  const fullscreen = control("Full screen", ICONS.fullscreen, () => player.element.requestFullscreen());
  start.classList.add("primary");
  escapeKey.classList.add("worded");
  fullscreen.hidden = !document.fullscreenEnabled;
  for (const minor of [sound, keys, fullscreen]) minor.classList.add("minor");
  function update() {
    stop.disabled = player.state === "stopped" || player.state === "failed";
    escapeKey.disabled = stop.disabled || player.state === "loading";
    sound.ariaPressed = String(!speaker.muted);
    keys.ariaPressed = String(!keypad.element.hidden);
  }
  player.addEventListener("state", update);
  update();
  return element("div", { className: "controls" }, start, stop, escapeKey, sound, keys, fullscreen);
}

/** Links that download the files that the program has saved. @param {Player} player */
export function savedFiles(player) {
  const list = element("p", { className: "saved" });
  player.addEventListener("files", () => {
    for (const old of list.querySelectorAll("a")) URL.revokeObjectURL(old.href);
    const links = Object.entries(player.savedFiles)
      .slice(0, 50)
      .map(([name, data]) => {
        // As bare bytes, so that a browser never shows one as a page.
        const blob = new Blob([/** @type {BlobPart} */ (data)], { type: "application/octet-stream" });
        return element("a", { href: URL.createObjectURL(blob), download: name.split("/").pop() ?? "" }, name);
      });
    list.replaceChildren(...(links.length ? ["Saved until the next run:", ...links] : []));
  });
  return list;
}
