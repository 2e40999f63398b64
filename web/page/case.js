// The Palm's screen and buttons, and the keys that stand for them.

import { element } from "./dom.js";

export const canvas = element("screen", HTMLCanvasElement);
export const shell = element("case", HTMLElement);
const stage = element("stage", HTMLElement);

/** In CSS pixels. Lights on a smaller screen are hard to hit with a finger. */
const SMALLEST_SCREEN = 240;

/** The emulator's input for each key that is not text. @type {Record<string, [string, number?]>} */
const KEYS = {
  ArrowUp: ["up"],
  ArrowDown: ["down"],
  ArrowLeft: ["left"],
  ArrowRight: ["right"],
  PageUp: ["up"],
  PageDown: ["down"],
  Enter: ["select"],
  Escape: ["escape"],
  Home: ["home"],
  Backspace: ["character", 8],
  "/": ["command"],
  m: ["menu-letter", 0x6d],
  M: ["menu-letter", 0x4d],
};

/** Makes the case as large as fits, with each of the Palm's pixels a whole number of the display's. */
function fit() {
  if (!stage.clientWidth) return;
  const units = (/** @type {string} */ name) => Number(getComputedStyle(shell).getPropertyValue(name));
  const room = 160 * Math.min(stage.clientWidth / units("--across"), stage.clientHeight / units("--down"));
  const step = canvas.width / devicePixelRatio;
  const whole = step * Math.floor(room / step);
  shell.style.setProperty("--side", `${whole >= Math.min(SMALLEST_SCREEN, room * 0.8) ? whole : room}px`);
}

/** @type {import("./palm.js").Outputs["paint"]} */
export function paint(picture) {
  element("closed", HTMLElement).hidden = picture !== null;
  if (picture && picture.width !== canvas.width) {
    canvas.width = canvas.height = picture.width;
    fit();
  }
  const context = canvas.getContext("2d");
  if (picture) context?.putImageData(picture, 0, 0);
  else context?.clearRect(0, 0, canvas.width, canvas.height);
}

/** @typedef {(name: string, x?: number, y?: number) => void} Send */

/** @param {Send} send */
function followPen(send) {
  /** @type {number | undefined} */
  let pen;
  /** @type {(name: string, event: PointerEvent) => void} */
  const at = (name, { clientX, clientY }) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    send(name, Math.floor(((clientX - left) * 160) / width), Math.floor(((clientY - top) * 160) / width));
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // In a fast run with two thumbs, one lands before the other has left.
    if (pen !== undefined) send("pen-up");
    pen = event.pointerId;
    at("pen-down", event);
  });
  addEventListener("pointermove", (event) => event.pointerId === pen && at("pen-move", event));
  const lift = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== pen) return;
    pen = undefined;
    send("pen-up");
  };
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
}

/** @param {Send} send */
function followButtons(send) {
  for (const button of shell.querySelectorAll("button")) {
    const { input, code } = button.dataset;
    if (!input) continue;
    // Two touches that overlap make no click, and a key makes only a click.
    button.addEventListener("pointerdown", (event) => event.button === 0 && send(input, Number(code ?? 0)));
    button.addEventListener("click", (event) => event.detail === 0 && send(input, Number(code ?? 0)));
  }
}

/** @param {Send} send */
function followKeys(send) {
  let isShortcut = false;
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isOurs = target === document.body || (target instanceof Node && shell.contains(target));
    const pressesButton = target instanceof HTMLButtonElement && ["Enter", " "].includes(key);
    if (!isOurs || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {[string, number] | undefined} */
    const character = /^[ -~]$/.test(key) ? ["character", key.charCodeAt(0)] : undefined;
    const input = isShortcut ? (character ?? KEYS[key]) : (KEYS[key] ?? character);
    if (!input) return;
    event.preventDefault();
    isShortcut = input[0] === "command";
    send(...input);
  });
}

/** @param {Send} send */
export function connectCase(send) {
  followPen(send);
  followButtons(send);
  followKeys(send);
  // After a click on a button, Enter belongs to the game again.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element && target.closest("button:not(#more)")) canvas.focus();
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  new ResizeObserver(fit).observe(stage);
  // A zoom, or a move to another display, can change the pixels' size and nothing else.
  const watchDensity = () => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, { once: true });
  };
  watchDensity();
}
