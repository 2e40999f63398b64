// The Palm, its inputs and its outputs.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  click,
  colours,
  DESKTOP,
  holds,
  open,
  PHONE,
  place,
  places,
  press,
  SOLUTION,
  says,
  until,
  visitor,
} from "./browser.js";

test("touch wins puzzle 1 on a phone, the verdict is announced, and a reload goes on from there", async (t) => {
  const page = await open(await visitor(t, PHONE));
  for (const { x, y } of await places(page, SOLUTION)) await page.touchscreen.tap(x, y);
  await holds(page, /level 2, moves 0/);
  await says(page, "verdict", /^Perfect!$/);
  await page.reload();
  await until(async () => assert((await colours(page)) > 1));
  await click(page, SOLUTION.slice(0, 1));
  await holds(page, /level 2, moves 1/);
});

test("keys win puzzle 1", async (t) => {
  const page = await open(await visitor(t));
  // The first shows the cursor, at the top left.
  await press(page, "ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown");
  await press(page, "Enter ArrowRight ArrowRight Enter ArrowRight ArrowRight Enter");
  await press(page, "ArrowUp Enter ArrowLeft ArrowLeft Enter ArrowLeft ArrowLeft Enter");
  await holds(page, /level 2, moves 0/);
});

test("the case's navigator plays, and Home leaves and comes back", async (t) => {
  const page = await open(await visitor(t, PHONE));
  for (const name of ["Up", "Down", "Down", "Up", "Right", "Right", "Left", "Select", "Home"])
    await button(page, name).tap();
  await page.getByText("Lights Out is closed.").waitFor();
  await holds(page, /moves 1,.*\n +\.#\.{3}\/###\.\.\/###\.#\//);
  await page.locator("canvas").tap();
  await until(async () => assert((await colours(page)) > 1));
});

test("menus and dialogs work by keys and by touch, and a dialog is announced", async (t) => {
  const page = await open(await visitor(t, PHONE));
  /** @type {(x: number, y: number) => Promise<void>} */
  const tap = (x, y) => place(page, x, y).then((at) => page.touchscreen.tap(at.x, at.y));
  await press(page, "m ArrowDown Enter");
  await says(page, "verdict", /^Select Puzzle: .*Cancel/);
  await press(page, "Escape");
  await says(page, "verdict", /^(?!Select)/);
  await press(page, "/ i");
  await says(page, "verdict", /light.* Done/);
  await tap(20, 147);
  await says(page, "verdict", /^(?!.* Done)/);
  await button(page, "Menu").tap();
  await tap(25, 20);
  await says(page, "verdict", /^Select Puzzle/);
});

test("a fast run of taps loses none, though two thumbs overlap", async (t) => {
  const context = await visitor(t, PHONE);
  const page = await open(context);
  const touch = await context.newCDPSession(page);
  const run = [0, 1, 2, 3, 4].map((column) => ({ column, row: 0 }));
  const points = (await places(page, [...run, ...run])).map((point, id) => ({ ...point, id }));
  /** @type {(type: "touchStart" | "touchEnd", touchPoints: typeof points) => Promise<unknown>} */
  const send = (type, touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  const sent = [0, 2, 4, 6, 8].flatMap((at) => [
    send("touchStart", points.slice(at, at + 1)),
    send("touchStart", points.slice(at, at + 2)),
    send("touchEnd", []),
  ]);
  await Promise.all(sent);
  await holds(page, /moves 10,.*\n +\.{5}\/\.{5}\/#\.#\.#\//);
});

test("the game carries over to each device, and the choice is kept", async (t) => {
  const page = await open(await visitor(t));
  const canvas = page.locator("canvas");
  assert.equal(await canvas.getAttribute("width"), "320");
  /** @type {[string, number, number][]} */
  const devices = [
    ["colour", 5, 256],
    ["grey", 3, 16],
    ["mono", 2, 2],
  ];
  for (const [at, [device, fewest, most]] of devices.entries()) {
    await click(page, SOLUTION.slice(at, at + 1));
    await page.getByLabel("Device").selectOption(device);
    await until(async () => {
      const count = await colours(page);
      assert(fewest <= count && count <= most, `${device} has ${count} colours`);
    });
    assert.equal(await canvas.getAttribute("width"), "160");
  }
  await click(page, SOLUTION.slice(3));
  await holds(page, /level 2, moves 0/);
  await page.reload();
  await until(async () => assert.equal(await colours(page), 2));
});

test("every control fits without scrolling, and pixels are whole", async (t) => {
  for (const device of [
    PHONE,
    { ...PHONE, viewport: { width: 844, height: 390 } },
    { ...PHONE, viewport: { width: 360, height: 560 }, deviceScaleFactor: 2 },
    { ...DESKTOP, deviceScaleFactor: 1.25 },
  ]) {
    const page = await open(await visitor(t, device));
    const { width, height } = device.viewport;
    const boxes = await page
      .locator("#case, .silk > button, .keys > *")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    assert.equal(boxes.length, 10);
    for (const box of boxes) assert(box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height);
    const size = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    assert.deepEqual(size, [width, height]);
    const side = (await page.locator("canvas").boundingBox())?.width ?? 0;
    assert(side >= 240 && (side * device.deviceScaleFactor) % 320 === 0, `${side} at ${width}×${height}`);
  }
});

test("a move sounds, unless the page is muted", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => {
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (/** @type {number} */ when) {
      console.info("note");
      start.call(this, when);
    };
  });
  let notes = 0;
  context.on("console", (message) => message.text() === "note" && notes++);
  const page = await open(context);
  await button(page, "Mute").click();
  await click(page, SOLUTION.slice(0, 1));
  await holds(page, /moves 1/);
  assert.equal(notes, 0);
  await button(page, "Mute").click();
  await click(page, SOLUTION.slice(1, 2));
  await until(async () => assert(notes > 0));
});

test("the page rests when the game does, or the tab is hidden", async (t) => {
  const context = await visitor(t);
  // Each turn of the emulator asks the time.
  await context.addInitScript(() => {
    const now = performance.now.bind(performance);
    performance.now = () => {
      performance.mark("turn");
      return now();
    };
  });
  const page = await open(context);
  const turnsInAWhile = async () => {
    await page.evaluate(() => performance.clearMarks());
    await page.waitForTimeout(1200);
    return page.evaluate(() => performance.getEntriesByName("turn").length);
  };
  await click(page, SOLUTION.slice(0, 1));
  await holds(page, /moves 1/);
  await until(async () => assert.equal(await turnsInAWhile(), 0));

  // A win has an animation to play. A headless tab cannot really be hidden.
  await click(page, SOLUTION.slice(1));
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  assert.equal(await turnsInAWhile(), 0);
  await holds(page, /level 2/);
});
