// Downloads, and the backups that go between the page and a Palm.

import { element, embedded, reason, write } from "./dom.js";

const BACKUP = "Saved Preferences.prc";
/** A real backup has some tens of kilobytes, and the browser must find room for all of it. */
const LARGEST_FILE = 1 << 20;

/**
 * @param {string} name
 * @param {import("./palm.js").Bytes} bytes
 */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** These need no emulator. */
export function offerPrcs() {
  for (const button of document.querySelectorAll("button")) {
    const name = button.dataset.download;
    if (name) button.addEventListener("click", () => download(name, embedded(name)));
  }
}

/**
 * @param {import("./palm.js").Call} call
 * @param {import("./game.js").Game} game
 */
export function offerBackups(call, game) {
  const chooser = element("file", HTMLInputElement);
  const tell = (/** @type {string} */ outcome) => {
    write("outcome", outcome);
    element("outcome", HTMLElement).scrollIntoView({ block: "nearest" });
  };
  const nothingYet = "There is no progress yet. Make a move first.";

  /** What to do with a chosen file. It gives the outcome.
   * @typedef {(name: string, bytes: import("./palm.js").Bytes) => string} Use */

  /** @type {Use} */
  const takeIn = (name, bytes) => {
    call("check", bytes);
    if (!confirm(`Replace your progress here with the game in “${name}”?`)) return "Nothing was imported.";
    game.replace(bytes);
    return `Imported “${name}”.`;
  };

  /** @type {Use} */
  const addTo = (name, bytes) => {
    const ours = game.save();
    if (!ours.length) return nothingYet;
    download(BACKUP, call("merge", ours, bytes).backup ?? bytes);
    return `Exported a copy of “${name}” with this game in it.`;
  };

  let use = takeIn;
  for (const [id, purpose] of Object.entries({ import: takeIn, merge: addTo })) {
    element(id, HTMLButtonElement).addEventListener("click", () => {
      use = purpose;
      chooser.click();
    });
  }
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    tell("");
    try {
      if (file.size > LARGEST_FILE) throw new Error("it is over 1 MB, too large for a Saved Preferences backup");
      tell(use(file.name, new Uint8Array(await file.arrayBuffer())));
    } catch (error) {
      tell(`“${file.name}” cannot be used: ${reason(error)}. Nothing has changed.`);
    }
    // Or choosing the same file again would be no change.
    chooser.value = "";
  });

  element("export", HTMLButtonElement).addEventListener("click", () => {
    const backup = game.save();
    if (backup.length) download(BACKUP, backup);
    tell(backup.length ? `Exported “${BACKUP}”.` : nothingYet);
  });
}
