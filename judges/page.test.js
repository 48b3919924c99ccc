// The page that `stage` writes, opened from the disk as a reader would open it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { exhibit, launch } from "./court.js";

const browser = await launch();
after(() => browser.close());

/** @param {import("playwright-core").BrowserContextOptions} [device] */
async function open(device) {
  const page = await browser.newPage(device);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(pathToFileURL(exhibit("index.html")).href);
  await page.waitForFunction(() => document.querySelector("video")?.readyState);
  const film = () =>
    page.locator("video").evaluate((/** @type {HTMLVideoElement} */ it) => ({ at: it.currentTime, paused: it.paused }));
  const lit = (/** @type {string} */ words) => page.locator("[aria-current]", { hasText: words }).waitFor();
  return { page, faults, film, lit };
}

test("a click on a line plays from it, and the next is lit in its turn", async () => {
  const { page, faults, film, lit } = await open();
  assert.equal(await page.locator("h1").textContent(), "The <Key> & the Door");
  await page.getByRole("link", { name: "You are late." }).click();
  assert.ok((await film()).at > 2);
  await lit("Where have you been");
  assert.deepEqual(faults, []);
});

test("the keyboard goes by lines, and the menu by scenes", async () => {
  const { page, film, lit } = await open();
  await page.getByRole("link", { name: "Walking the dog." }).focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Space");
  const last = await film();
  assert.ok(last.paused);
  await page.keyboard.press("ArrowUp");
  assert.ok((await film()).at < last.at);
  await page.getByLabel("Scene", { exact: true }).selectOption({ index: 0 });
  await page.locator("h2 [aria-current], .direction [aria-current]").waitFor();
  assert.equal((await film()).at, 0);
  await page.getByRole("link", { name: "BEN enters." }).click();
  await lit("BEN enters.");
});

test("a phone has the film above the script, with nothing off to the side", async () => {
  const { page, lit } = await open({ viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });
  await page.getByRole("link", { name: "Walking the dog." }).tap();
  await lit("Walking the dog.");
  const [film, script] = [await page.locator("video").boundingBox(), await page.locator("main").boundingBox()];
  assert.ok(film && script && film.y >= 0 && film.y + film.height <= script.y && script.height > 200);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
