// What the browser keeps, if it will.

import { decode, encode, write } from "./dom.js";

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`lightsout.${name}`);
  } catch {
    return null;
  }
}

/** Says whether it was stored.
 * @param {string} name
 * @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`lightsout.${name}`, value);
    return true;
  } catch {
    return false;
  }
}

const REFUSED =
  "Progress is not being saved: this browser's storage is refused or full. Play on, and Export to keep it.";
const OVERTAKEN = "Progress is not being saved: another tab has saved a different game. Export to keep this one.";
const UNREADABLE = "The progress in this browser could not be read, so this is a new game.";

/** The player's Saved Preferences, which every tab shares. */
export class Progress {
  /** Empty until the game first saves. */
  backup = new Uint8Array();
  /** What the browser had when this tab last read or wrote it. @type {string | null} */
  #known = null;
  #isUnsaved = false;

  /** Takes what the browser has, and opens it.
   * @param {() => void} open Throws if the backup is of no use. */
  load(open) {
    this.#known = recall("progress");
    write("warning", remember("works", "yes") ? "" : REFUSED);
    try {
      this.backup = decode(this.#known ?? "");
      open();
    } catch (error) {
      if (!this.#known) throw error;
      this.backup = new Uint8Array();
      open();
      remember("unreadable", this.#known);
      write("warning", UNREADABLE);
    }
  }

  /** Whether another tab has saved a game that this one should take up. What could not be saved
   * here exists nowhere else, so it is never given up. */
  isBehind() {
    return !this.#isUnsaved && this.#isOvertaken();
  }

  /** Stores what the game has saved, but never over what another tab has.
   * @param {Uint8Array<ArrayBuffer>} backup */
  keep(backup) {
    this.backup = backup;
    if (!this.#isOvertaken()) this.replace(backup);
    else if (this.#isUnsaved) write("warning", OVERTAKEN);
  }

  /** Tries again to store what the browser has refused. */
  retry() {
    if (this.#isUnsaved) this.keep(this.backup);
  }

  /** @param {Uint8Array<ArrayBuffer>} backup */
  replace(backup) {
    this.backup = backup;
    const text = encode(backup);
    this.#isUnsaved = !remember("progress", text);
    if (!this.#isUnsaved) this.#known = text;
    write("warning", this.#isUnsaved ? REFUSED : "");
  }

  #isOvertaken() {
    const stored = recall("progress");
    return stored !== null && stored !== this.#known;
  }
}
