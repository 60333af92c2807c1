// The picture, at its true shape, and the mouse on it.

import { element } from "./dom.js";

/** @typedef {{ pixels: Uint32Array, width: number, shape: number }} Frame Each pixel is 0xRRGGBB. */
/** @typedef {(...event: (string | number | boolean)[]) => void} Send */

/** Each bit of a pointer event's `buttons`, with the machine's: Select, Adjust and Menu. */
const BUTTONS = /** @type {const} */ ([
  [1, 4],
  [2, 1],
  [4, 2],
]);
const WIDEST = 2048;

export class Screen {
  canvas = element("canvas", { role: "img", ariaLabel: "The computer's screen" });
  /** The last frame, with one pixel to each of the mode's. */
  picture = new ImageData(640, 512);
  #source = element("canvas");
  #shape = 640 / 512;
  #room = { width: 640, height: 512 };
  #buttons = 0;

  /** @param {HTMLElement} stage What it is to fill. @param {Send} send */
  constructor(stage, send) {
    new ResizeObserver(([entry]) => {
      this.#room = entry?.contentRect ?? this.#room;
      this.#paint();
    }).observe(stage);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      this.canvas.addEventListener(type, (event) => this.#point(event, send));
    }
    this.canvas.oncontextmenu = (event) => event.preventDefault();
  }

  /** @param {Frame} frame */
  show({ pixels, width, shape }) {
    for (let i = 0; i < pixels.length; i++) {
      const pixel = pixels[i] ?? 0;
      pixels[i] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
    }
    this.picture = new ImageData(new Uint8ClampedArray(/** @type {ArrayBuffer} */ (pixels.buffer)), width);
    this.#shape = shape;
    this.#paint();
  }

  /** Pixels are enlarged by whole numbers, and the browser smooths only the rest. So they are sharp, and even. */
  #paint() {
    const { canvas, picture } = this;
    const width = Math.min(this.#room.width, this.#room.height * this.#shape);
    const height = width / this.#shape;
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    /** @param {number} own @param {number} shown */
    const enlarged = (own, shown) =>
      own * Math.max(1, Math.round(Math.min(shown * devicePixelRatio, WIDEST) / own + 0.3));
    resized(this.#source, picture.width, picture.height).putImageData(picture, 0, 0);
    const context = resized(canvas, enlarged(picture.width, width), enlarged(picture.height, height));
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, 0, 0, canvas.width, canvas.height);
  }

  /** @param {PointerEvent} event @param {Send} send */
  #point(event, send) {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown") this.canvas.setPointerCapture(event.pointerId);
    const box = this.canvas.getBoundingClientRect();
    const clamp = (/** @type {number} */ fraction) => Math.min(Math.max(fraction, 0), 1);
    if (event.type !== "pointercancel") {
      send("point", clamp((event.clientX - box.left) / box.width), clamp((box.bottom - event.clientY) / box.height));
    }
    for (const [bit, button] of BUTTONS) {
      if ((event.buttons ^ this.#buttons) & bit) send("button", button, Boolean(event.buttons & bit));
    }
    this.#buttons = event.buttons;
  }
}

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function resized(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
