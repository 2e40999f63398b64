// Runs the game while there is something to do, and keeps it in step with the browser's storage.

import { embedded, reason, write } from "./dom.js";
import { Progress } from "./storage.js";

/** From 1904, when a Palm's calendar starts, to 1970. */
const SECONDS_TO_1970 = 2_082_844_800;

/** What the clock of a Palm that is set right says. */
const palmTime = () => Math.floor(Date.now() / 1000) - new Date().getTimezoneOffset() * 60 + SECONDS_TO_1970;

export class Game {
  #call;
  #device;
  #progress = new Progress();
  #timer = 0;

  /**
   * @param {import("./palm.js").Call} call
   * @param {string} device
   */
  constructor(call, device) {
    this.#call = call;
    this.#device = device;
    this.#progress.load(() => this.#start());
    this.#run();
    addEventListener("storage", () => this.#run());
    // The game waits a second before it saves a move, and the page may not have that long.
    addEventListener("blur", () => this.save());
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
  }

  /** @type {import("./case.js").Send} */
  send = (name, x = 0, y = 0) => this.#run(() => this.#step("input", name, x, y, performance.now()));

  /** Gives the backup, with all that has been played in it. */
  save() {
    this.#run(() => this.#step("save"));
    this.#progress.retry();
    return this.#progress.backup;
  }

  /** The code of the puzzle in play, which is empty if there is none. */
  code() {
    return this.#call("code", this.save()).reply ?? "";
  }

  /** Has the game open the puzzle that a code names, or say why not.
   * @param {string} code */
  offer(code) {
    const backup = this.save();
    this.#run(() => this.#step("offer", backup, code, performance.now()));
  }

  /** @param {string} device */
  moveTo(device) {
    this.#device = device;
    this.save();
    this.#run(() => this.#start());
  }

  /** @param {import("./palm.js").Bytes} backup */
  replace(backup) {
    this.#progress.replace(backup);
    this.#start();
    this.#run();
  }

  #start() {
    const { backup } = this.#progress;
    this.#step("start", embedded("LightsOut.prc"), backup, this.#device, palmTime(), performance.now());
  }

  /** @param {Parameters<import("./palm.js").Call>} request */
  #step(...request) {
    const { result, backup } = this.#call(...request);
    if (backup) this.#progress.keep(backup);
    return result;
  }

  /** Does the work, and lets the Palm catch up. If another tab has saved, its game is taken up instead.
   * @param {() => unknown} [work] */
  #run(work) {
    clearTimeout(this.#timer);
    try {
      this.#step("clock", palmTime(), performance.now());
      if (!this.#progress.isBehind()) work?.();
      else if (!document.hidden) this.#progress.load(() => this.#start());
      if (document.hidden) return;
      const rest = this.#step("advance", performance.now());
      if (rest) this.#timer = window.setTimeout(() => this.#run(), rest);
    } catch (error) {
      write("warning", `The Palm has stopped: ${reason(error)}. Reload the page to go on from the last save.`);
    }
  }
}
