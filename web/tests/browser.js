// Opens the page in Chromium, and plays it as a person would.
//
// LIGHTSOUT_PAGE is the folder of the page and its PRCs, LIGHTSOUT the command, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/** @param {string} name */
function setting(name) {
  const value = process.env[name];
  assert(value, `${name} is not set: scripts/test-web runs these tests`);
  return resolve(value);
}

export const FOLDER = setting("LIGHTSOUT_PAGE");
export const ADDRESS = pathToFileURL(join(FOLDER, "LightsOut.html")).href;
export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
/** The columns and rows that win puzzle 1. */
export const SOLUTION = [3, 4].flatMap((row) => [0, 2, 4].map((column) => ({ column, row })));

const scratch = mkdtempSync(join(tmpdir(), "lightsout-"));
const browser = await chromium.launch({ executablePath: setting("CHROMIUM"), args: ["--disable-gpu"] });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** A browser with nothing stored. The test fails if a page in it has an error, or asks for anything but itself.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} device */
export async function visitor(test, device = DESKTOP) {
  const context = await browser.newContext(device);
  /** @type {string[]} */
  const faults = [];
  context.on("request", (request) => request.url().split("#")[0] === ADDRESS || faults.push(request.url()));
  context.on("weberror", (error) => faults.push(error.error().message));
  // What the page's own policy blocks never becomes a request, but is reported here.
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** @param {import("playwright-core").BrowserContext} context
 * @param {string} fragment With its #. */
export async function open(context, fragment = "") {
  const page = await context.newPage();
  await page.goto(ADDRESS + fragment);
  await until(async () => assert((await colours(page)) > 1));
  return page;
}

/** Tries until the assertions pass.
 * @param {() => Promise<unknown>} check */
export async function until(check) {
  for (const deadline = Date.now() + 20_000; ; await new Promise((wake) => setTimeout(wake, 50))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** How many colours the screen shows. @param {Page} page */
export function colours(page) {
  return page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(pixels?.data.buffer ?? new ArrayBuffer(0))).size;
  });
}

/** Where one of the Palm's coordinates is on the page.
 * @param {Page} page
 * @param {number} x
 * @param {number} y */
export async function place(page, x, y) {
  const box = await page.locator("canvas").boundingBox();
  assert(box);
  return { x: box.x + ((x + 0.5) * box.width) / 160, y: box.y + ((y + 0.5) * box.height) / 160 };
}

/** @param {Page} page
 * @param {typeof SOLUTION} lights */
export function places(page, lights) {
  return Promise.all(lights.map(({ column, row }) => place(page, 13 + 24 * column, 34 + 24 * row)));
}

/** @param {Page} page
 * @param {typeof SOLUTION} lights */
export async function click(page, lights) {
  for (const { x, y } of await places(page, lights)) await page.mouse.click(x, y);
}

/** @param {Page} page
 * @param {string} name */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @param {Page} page
 * @param {string} keys Separated by spaces. */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Waits until an element has that text.
 * @param {Page} page
 * @param {string} id
 * @param {RegExp} text */
export const says = (page, id, text) =>
  until(async () => assert.match((await page.locator(`#${id}`).textContent()) ?? "", text));

/** The file that something done on the page downloads.
 * @param {Page} page
 * @param {() => Promise<unknown>} action */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Presses a button that asks for a file, and gives it this one.
 * @param {Page} page
 * @param {string} label
 * @param {string} name
 * @param {Buffer} buffer */
export async function choose(page, label, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

/** What the command prints.
 * @param {string[]} words
 * @param {string} [input] */
export function lightsout(words, input) {
  return execFileSync(setting("LIGHTSOUT"), words, { input, encoding: "utf8", stdio: "pipe" });
}

/** What `lightsout prefs` finds in a backup. @param {Buffer} backup */
export function described(backup) {
  const file = join(scratch, "backup.prc");
  writeFileSync(file, backup);
  return lightsout(["prefs", file]);
}

/** The backup in the browser's storage. @param {Page} page */
export async function stored(page) {
  return Buffer.from((await page.evaluate(() => localStorage.getItem("lightsout.progress"))) ?? "", "base64");
}

/** Waits until the browser's storage holds such a game.
 * @param {Page} page
 * @param {RegExp} game */
export const holds = (page, game) => until(async () => assert.match(described(await stored(page)), game));

/** @param {Page} page */
export async function exported(page) {
  return (await downloaded(page, () => button(page, "Export").click())).bytes;
}
