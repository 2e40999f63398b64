// Links, codes and the daily puzzle.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ADDRESS,
  button,
  click,
  colours,
  DESKTOP,
  holds,
  lightsout,
  open,
  PHONE,
  press,
  SOLUTION,
  says,
  until,
  visitor,
} from "./browser.js";

/** The codes of some puzzles of five moves. @param {string} flags */
function codes(flags) {
  const boards = lightsout(`random ${flags} --moves 5 --count 40 --seed 1`.split(" "));
  return lightsout(`code ${flags}`.split(" "), boards).trim().split("\n");
}

const [CODE = "", OTHER = ""] = codes("--board classic");
const shared = (/** @type {string} */ code, moves = 0) => new RegExp(`^In play: .*code ${code}, moves ${moves},`);

/** Goes to a fragment, as editing the address does.
 * @param {import("./browser.js").Page} page
 * @param {string} fragment */
const follow = (page, fragment) => page.evaluate((hash) => (location.hash = hash), fragment);

/** Presses Copy link, and gives what the clipboard then has. @param {import("./browser.js").Page} page */
async function copied(page) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Copy link").click();
  await until(async () => assert(await page.evaluate(() => navigator.clipboard.readText())));
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a link opens its puzzle, and neither a reload nor the link again costs a move", async (t) => {
  const page = await open(await visitor(t), `#${CODE.slice(0, 4).toLowerCase()}%20%2D${CODE.slice(4)}`);
  await holds(page, shared(CODE));
  assert.equal(page.url(), ADDRESS);
  await click(page, SOLUTION.slice(0, 1));
  await holds(page, shared(CODE, 1));
  await page.reload();
  await until(async () => assert((await colours(page)) > 1));
  await follow(page, CODE);
  await until(async () => assert.equal(page.url(), ADDRESS));
  await click(page, SOLUTION.slice(1, 2));
  await holds(page, shared(CODE, 2));
});

test("a new address asks before it drops moves, and shows the Palm on a phone", async (t) => {
  const page = await open(await visitor(t, PHONE));
  await click(page, SOLUTION.slice(0, 1));
  await button(page, "More").tap();
  await follow(page, OTHER);
  await says(page, "verdict", /new puzzle\?/);
  await press(page, "Escape");
  await says(page, "verdict", /^(?!.*new puzzle)/);
  await click(page, SOLUTION.slice(1, 2));
  await holds(page, /level 1, moves 2/);
  await follow(page, OTHER);
  await says(page, "verdict", /new puzzle\?/);
  await press(page, "ArrowLeft Enter");
  await holds(page, shared(OTHER));
});

test("a bad address is told as such, and changes nothing", async (t) => {
  const page = await open(await visitor(t));
  /** @type {[string, RegExp][]} */
  const cases = [
    [CODE.slice(0, -1), /mistyped/],
    [CODE.repeat(10_000), /too long/],
    ["<img src=x>%é", /mistyped/],
  ];
  for (const [fragment, fault] of cases) {
    await follow(page, fragment);
    await says(page, "verdict", fault);
    await press(page, "Enter");
    await says(page, "verdict", /^(?!.*code)/);
  }
  await click(page, SOLUTION.slice(0, 1));
  await holds(page, /level 1, moves 1/);
});

test("a link in a background tab waits until it is shown", async (t) => {
  const context = await visitor(t);
  const [first, second] = [await open(context), await open(context)];
  const hide = (/** @type {boolean} */ value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  const [mini = ""] = codes("--board mini");
  await second.evaluate(hide, true);
  await follow(second, mini);
  await click(first, SOLUTION.slice(0, 1));
  await holds(second, /level 1, moves 1/);
  await second.evaluate(hide, false);
  await holds(second, new RegExp(`${shared(mini).source}[^]*level 1, moves 1`));
});

test("the copied link is to the puzzle in play, however new that is", async (t) => {
  const page = await open(await visitor(t, { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] }));
  assert.equal(await copied(page), `${ADDRESS}#${lightsout(["code"], "...../...../#.#.#/...../.....").trim()}`);
  for (const flags of ["--board cube", "--board 2000", "--board 10x10 --tap knight --colours 3"]) {
    const [code = ""] = codes(flags);
    await follow(page, code);
    await until(async () => assert.equal(page.url(), ADDRESS));
    assert.equal(await copied(page), `${ADDRESS}#${code}`);
  }
});

test("the link is shown if the clipboard is refused, and Starmaze has none", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  const page = await open(context, `#${CODE}`);
  await button(page, "Copy link").click();
  const link = page.getByLabel("The link to this puzzle");
  assert.equal(await link.inputValue(), `${ADDRESS}#${CODE}`);
  await until(async () => assert.equal(await page.evaluate(() => String(getSelection())), `${ADDRESS}#${CODE}`));

  await page.locator("canvas").focus();
  await press(page, "/ m");
  await button(page, "Copy link").click();
  await says(page, "copied", /no puzzle/);
  assert(await link.isHidden());
});

test("a code is typed into Share, its M too", async (t) => {
  const code = codes("--board classic").find((it) => it.includes("M"));
  assert(code);
  const page = await open(await visitor(t));
  await press(page, `/ b M Backspace ${[...code.toLowerCase()].join(" ")} Enter`);
  await holds(page, shared(code));
});

test("the daily puzzle is the local date's, after a sleep too", async (t) => {
  const context = await visitor(t, { ...DESKTOP, timezoneId: "Pacific/Auckland" });
  // A sleep moves the date, and not the page's other clock.
  await context.addInitScript(() => {
    Date.now = () => Date.parse(document.body.dataset.now ?? "2026-12-24T20:00Z");
  });
  const page = await open(context);
  const daily = (/** @type {string} */ date) =>
    new RegExp(`^In play: .*Daily, ${date},.*\n +${lightsout(["daily", "--date", date]).replaceAll(".", "\\.")}`);
  await press(page, "/ y");
  await holds(page, daily("2026-12-25"));
  await page.evaluate(() => (document.body.dataset.now = "2026-12-27T20:00Z"));
  await press(page, "/ y");
  await holds(page, daily("2026-12-28"));
});
