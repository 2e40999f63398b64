// Links to puzzles: the page's address, with a code after the #.

import { element, write } from "./dom.js";

const bareAddress = () => location.href.split("#")[0];

/** The address's code, without the spaces and hyphens that mail may have put in it. */
function codeInAddress() {
  let text = location.hash.slice(1);
  try {
    text = decodeURIComponent(text);
  } catch {
    // The game will say that a stray % is mistyped.
  }
  return text.replace(/[\s\p{Pd}]/gu, "");
}

/** Gives the game each code that comes in the address, once.
 * @param {import("./game.js").Game} game
 * @param {() => void} show Brings the Palm into view. */
export function followAddress(game, show) {
  const follow = () => {
    const code = codeInAddress();
    // A tab in the background may yet have to take up another's game, which would drop the puzzle.
    if (!code || document.hidden) return;
    history.replaceState(null, "", bareAddress());
    show();
    game.offer(code);
  };
  addEventListener("hashchange", follow);
  document.addEventListener("visibilitychange", follow);
  follow();
}

/** @param {import("./game.js").Game} game */
export function offerLink(game) {
  const field = element("link", HTMLInputElement);
  element("copy", HTMLButtonElement).addEventListener("click", async () => {
    const code = game.code();
    field.hidden = true;
    if (!code) return write("copied", "There is no puzzle of lights in play to link to.");
    field.value = `${bareAddress()}#${code}`;
    try {
      await navigator.clipboard.writeText(field.value);
      write("copied", `Copied the link to ${code}.`);
    } catch {
      write("copied", "The clipboard is refused, so copy the link from here:");
      field.hidden = false;
      // By then the click has given the focus to the Palm.
      setTimeout(() => {
        field.focus();
        field.select();
      });
    }
  });
}
