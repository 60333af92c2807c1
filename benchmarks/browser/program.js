// In place of a published page's own script: it does as benchmarks/in_browser.py says, one order at a time.

import { readSettings } from "./dom.js";
import { Player } from "./player.js";
import { Runtime } from "./runtime.js";

const player = new Player(document.querySelector("main"), new Runtime(readSettings().runtime));
const show = player.screen.show.bind(player.screen);
let frames = 0;
let text = "";
let onFrame = () => {};

player.screen.show = (frame) => {
  show(frame);
  frames++;
  onFrame();
};
player.addEventListener("text", ({ detail }) => {
  text += detail;
});

const orders = {
  /** Answers when the program has ended, with what it printed. */
  async run(job) {
    text = "";
    await player.run(job);
    return text;
  },
  /** Answers at its first frame. */
  start: (job) =>
    new Promise((resolve) => {
      onFrame = resolve;
      player.run(job).then(resolve);
    }),
  frames: () => frames,
  stop: () => player.stop(),
};

for (let answer = navigator.userAgent; ; ) {
  const response = await fetch("next", { method: "POST", body: JSON.stringify(answer ?? null) });
  const [order, job] = await response.json();
  answer = await orders[order](job);
}
