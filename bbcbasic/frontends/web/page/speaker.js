// The machine's sound, played piece after piece.

import { element } from "./dom.js";

/** Sound is made just behind the clock, so this many seconds are gathered before any is played. */
const HEAD_START = 0.08;
const LONGEST_BACKLOG = 0.5;

export class Speaker {
  muted = false;
  /** @type {AudioContext | undefined} */
  #context;
  #end = 0;

  /** Shown while there is sound that the browser will not allow, as it does not until the visitor acts. */
  hint = element("p", { className: "hint", hidden: true }, "Click or press a key to hear the sound");

  constructor() {
    const allow = () => {
      this.hint.hidden = true;
      this.#context?.resume();
    };
    for (const type of ["pointerup", "keydown"]) addEventListener(type, allow, true);
  }

  /** Takes left and right pairs of 16 bits. @param {{ samples: Uint8Array, rate: number }} sound */
  play({ samples, rate }) {
    if (this.muted || !self.AudioContext) return;
    this.hint.hidden = navigator.userActivation?.hasBeenActive ?? true;
    if (!this.hint.hidden) return;
    this.#context ??= new AudioContext({ sampleRate: rate });
    const context = this.#context;
    const pairs = new Int16Array(samples.buffer, samples.byteOffset, samples.length / 2);
    const now = context.currentTime;
    if (this.#end > now + LONGEST_BACKLOG || !pairs.length) return;
    const buffer = context.createBuffer(2, pairs.length / 2, rate);
    for (const side of [0, 1]) {
      const levels = buffer.getChannelData(side);
      for (let i = 0; i < levels.length; i++) levels[i] = (pairs[2 * i + side] ?? 0) / 32768;
    }
    if (this.#end < now) this.#end = Math.round((now + HEAD_START) * rate) / rate;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end);
    this.#end += buffer.duration;
  }
}
