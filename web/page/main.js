// Puts the parts together, and keeps the player's choices.

import { canvas, connectCase, paint, shell } from "./case.js";
import { element, embedded, reason, write } from "./dom.js";
import { offerBackups, offerPrcs } from "./files.js";
import { Game } from "./game.js";
import { followAddress, offerLink } from "./links.js";
import { loadPalm } from "./palm.js";
import { Speaker } from "./speaker.js";
import { recall, remember } from "./storage.js";

const speaker = new Speaker();
const mute = element("mute", HTMLButtonElement);
const setMuted = (/** @type {boolean} */ isMuted) => {
  speaker.isMuted = isMuted;
  mute.setAttribute("aria-pressed", String(isMuted));
};
setMuted(recall("muted") === "true");
mute.addEventListener("click", () => {
  setMuted(!speaker.isMuted);
  remember("muted", String(speaker.isMuted));
});
for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, () => speaker.wake());

const panel = element("panel", HTMLElement);
const setReading = (/** @type {boolean} */ isReading) => {
  document.body.classList.toggle("reading", isReading);
  (isReading ? panel : canvas).focus();
};
element("more", HTMLButtonElement).addEventListener("click", () => setReading(true));
element("back", HTMLButtonElement).addEventListener("click", () => setReading(false));
panel.addEventListener("keydown", ({ key }) => key === "Escape" && setReading(false));
offerPrcs();

const devices = element("device", HTMLSelectElement);
for (const option of devices.options) if (option.value === recall("device")) option.selected = true;
shell.dataset.device = devices.value;

try {
  const say = (/** @type {string} */ words) => write("verdict", words);
  const call = await loadPalm(embedded("web.wasm"), { paint, say, tone: speaker.play });
  const game = new Game(call, devices.value);
  connectCase(game.send);
  offerBackups(call, game);
  offerLink(game);
  followAddress(game, () => setReading(false));
  // Keys go through the list one device at a time, so only a pointer's choice is final.
  let isPointing = false;
  for (const gesture of ["pointerdown", "keydown"]) {
    devices.addEventListener(gesture, () => (isPointing = gesture === "pointerdown"));
  }
  devices.addEventListener("change", () => {
    shell.dataset.device = devices.value;
    remember("device", devices.value);
    game.moveTo(devices.value);
    if (isPointing) setReading(false);
  });
} catch (error) {
  write("warning", `This browser cannot run the Palm: ${reason(error)}`);
}
