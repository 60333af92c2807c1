// The machine's sound, played piece after piece.

/** Sound is made just behind the clock, so this many seconds are gathered before any is played. */
const HEAD_START = 0.08;
const LONGEST_BACKLOG = 0.5;

export class Speaker {
  muted = false;
  /** @type {AudioContext | undefined} */
  #context;
  #end = 0;

  /** A browser allows sound only once the visitor has done something. Call this when they do. */
  allow() {
    this.#context?.resume();
  }

  /** Takes left and right pairs of 16 bits. @param {{ samples: Uint8Array, rate: number }} sound */
  play({ samples, rate }) {
    if (this.muted || !self.AudioContext) return;
    this.#context ??= new AudioContext({ sampleRate: rate });
    const context = this.#context;
    const pairs = new Int16Array(samples.buffer, samples.byteOffset, samples.length / 2);
    const now = context.currentTime;
    if (context.state !== "running" || this.#end > now + LONGEST_BACKLOG || !pairs.length) return;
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
