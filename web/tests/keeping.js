// Progress: in the browser, between tabs, and in files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  choose,
  click,
  described,
  downloaded,
  exported,
  FOLDER,
  holds,
  open,
  PHONE,
  SOLUTION,
  says,
  stored,
  visitor,
} from "./browser.js";

/** From a Palm V, at level 4 with 2 moves made. */
const REAL = readFileSync(new URL("../../tests/fixtures/saved-preferences-1.prc", import.meta.url));
const ONE_MOVE = SOLUTION.slice(0, 1);

/** A database's resources, by type and id. @param {Buffer} file */
function resources(file) {
  const entries = Array.from({ length: file.readUInt16BE(76) }, (_, index) => 78 + 10 * index);
  const starts = entries.map((at) => file.readUInt32BE(at + 6));
  const name = (/** @type {number} */ at) => `${file.toString("latin1", at, at + 4)} ${file.readUInt16BE(at + 4)}`;
  return new Map(entries.map((at, index) => [name(at), file.subarray(starts[index], starts[index + 1])]));
}

/** The real backup, with its game's record changed. @param {(record: Buffer) => unknown} change */
function altered(change) {
  const copy = Buffer.from(REAL);
  change(resources(copy).get("LOrs 0") ?? assert.fail());
  return copy;
}

test("a move is kept though the tab is closed at once", async (t) => {
  const context = await visitor(t);
  const page = await open(context);
  // So that the game's own second can never run out.
  await page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }) && undefined);
  await click(page, ONE_MOVE);
  await page.close();
  await holds(await open(context), /level 1, moves 1/);
});

test("two tabs never undo each other's wins", async (t) => {
  const context = await visitor(t);
  const first = await open(context);
  // Like a tab that the browser has frozen, these hear nothing of the others.
  await context.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  const [deaf, closing, winner] = [await open(context), await open(context), await open(context)];
  await click(winner, SOLUTION);
  await holds(deaf, /level 2, moves 0/);
  await closing.close();
  await click(first, ONE_MOVE);
  await holds(deaf, /level 2, moves 1/);
  // The first tap was meant for a board that has gone, and only brings the new one.
  await click(deaf, SOLUTION.slice(1, 3));
  await holds(winner, /level 2, moves 2/);
  await winner.close();
  assert.match(described(await exported(first)), /level 2, moves 2.*Classic +1 of 50/s);
});

test("a phone downloads both PRCs, byte for byte", async (t) => {
  const page = await open(await visitor(t, PHONE));
  await button(page, "More").tap();
  for (const name of ["LightsOut.prc", "LightsOutClassic.prc"]) {
    const file = await downloaded(page, () => button(page, `Download ${name}`).tap());
    assert.deepEqual(file, { name, bytes: readFileSync(join(FOLDER, name)) });
  }
  await button(page, "Back to the game").tap();
  assert(await page.locator("canvas").isVisible());
});

test("an export opens in another browser, which asks first", async (t) => {
  const from = await open(await visitor(t));
  await click(from, SOLUTION);
  const backup = await exported(from);
  assert.match(described(backup), /level 2, moves 0/);

  const to = await open(await visitor(t));
  await click(to, ONE_MOVE);
  to.once("dialog", (question) => question.dismiss());
  await choose(to, "Import…", "game.prc", backup);
  await says(to, "outcome", /Nothing was imported/);
  assert.match(described(await exported(to)), /level 1, moves 1/);
  to.once("dialog", (question) => question.accept());
  await choose(to, "Import…", "game.prc", backup);
  await says(to, "outcome", /Imported “game.prc”/);
  await click(to, ONE_MOVE);
  await holds(to, /level 2, moves 1/);
});

test("a real Palm's backup goes back with all its other preferences", async (t) => {
  const others = (/** @type {Buffer} */ file) => [...resources(file)].filter(([name]) => !name.startsWith("LOrs"));
  assert(others(REAL).length > 0);
  const page = await open(await visitor(t));
  await click(page, ONE_MOVE);
  const merged = await downloaded(page, () => choose(page, "Add to a backup…", "palm.prc", REAL));
  assert.match(described(merged.bytes), /level 1, moves 1/);
  assert.deepEqual(others(merged.bytes), others(REAL));

  page.once("dialog", (question) => question.accept());
  await choose(page, "Import…", "palm.prc", REAL);
  await says(page, "outcome", /Imported/);
  await click(page, ONE_MOVE);
  const backup = await exported(page);
  assert.match(described(backup), /level 4, moves 3/);
  assert.deepEqual(others(backup), others(REAL));
});

test("a wrong, damaged or huge file changes nothing, and its name stays text", async (t) => {
  const page = await open(await visitor(t));
  await click(page, ONE_MOVE);
  await holds(page, /moves 1/);
  const before = await stored(page);
  page.on("dialog", (question) => question.accept());
  /** @type {[Buffer, string][]} */
  const files = [
    [Buffer.alloc(0), "not a whole Saved Preferences"],
    [Buffer.from("Dear diary".repeat(50)), "not a whole Saved Preferences"],
    [readFileSync(join(FOLDER, "LightsOut.prc")), "not a whole Saved Preferences"],
    [REAL.subarray(0, 200), "not a whole Saved Preferences"],
    [Buffer.from(REAL.toString("latin1").replaceAll("LOrs", "Else"), "latin1"), "holds no Lights Out game"],
    [altered((record) => record.fill(0x55, 8, 12)), "damaged"],
    [altered((record) => record.set([0, 2, 2, 0xfd])), "newer"],
    [Buffer.concat([REAL, Buffer.alloc(1 << 20)]), "over 1 MB"],
  ];
  for (const [at, [bytes, cause]] of files.entries()) {
    await choose(page, "Import…", `<b>${at}.prc`, bytes);
    await says(page, "outcome", new RegExp(`^“<b>${at}.prc” cannot be used: .*${cause}.*Nothing has changed`));
  }
  assert.deepEqual([await stored(page), await exported(page)], [before, before]);
});

test("with storage refused, the page says so and plays on", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  const page = await open(context);
  await says(page, "warning", /not being saved/);
  await click(page, SOLUTION);
  await page.getByLabel("Device").selectOption("mono");
  assert.match(described(await exported(page)), /level 2, moves 0/);
});

test("with storage full, the page says so, and saves once there is room", async (t) => {
  const page = await open(await visitor(t));
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await click(page, SOLUTION);
  await says(page, "warning", /not being saved/);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await holds(page, /level 2, moves 0/);
  await says(page, "warning", /^$/);
});

test("stored progress that cannot be read is reported and set aside", async (t) => {
  const page = await open(await visitor(t));
  await page.evaluate(() => localStorage.setItem("lightsout.progress", "AAAA"));
  await page.reload();
  await says(page, "warning", /could not be read/);
  await click(page, ONE_MOVE);
  await holds(page, /level 1, moves 1/);
  assert.equal(await page.evaluate(() => localStorage.getItem("lightsout.unreadable")), "AAAA");
});
