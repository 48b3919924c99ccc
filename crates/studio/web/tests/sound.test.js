import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, picture, SCENE, Studio } from "./studio.js";

const RATE = 48_000;
const source = { kind: "scene", scene: 0 };

async function piece(studio, from, length, more = {}) {
  const address = new URL(`/api/SoundPiece${studio.address.search}`, studio.address);
  const body = JSON.stringify({ spot: { source, from, speed: 1, silent: null, ...more }, length });
  const response = await fetch(address, { method: "POST", body });
  if (!response.ok) throw new Error((await response.json()).message);
  return new Int16Array(await response.arrayBuffer(), 44);
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

test("pieces of sound are the one soundtrack, however it is cut up", async (context) => {
  const speeches = "INT. STUDY - DAY\n\nADA\nHas the post come at last, or has it not?\n\nBEN\nNot yet.\n";
  const studio = await Studio.during(context, { "play.fountain": `${speeches}\nBen crosses to the door.\n` });
  const whole = await piece(studio, 0, 10);
  assert.equal(whole.length, 10 * RATE);
  const part = (from, length) => whole.subarray(Math.round(from * RATE), Math.round((from + length) * RATE));
  const steady = Array.from({ length: 20 }, (_, index) => index / 2);
  for (const from of [...steady, 1.73, 0.91, 6.07]) {
    assert.deepEqual(await piece(studio, from, 0.5), part(from, 0.5), `from ${from}`);
  }

  const { start } = (await studio.ask("AskCueSheet", { scene: 0 })).cues.find((cue) => cue.isSpoken);
  const from = Math.round(start + 1);
  assert.ok(peak(part(from, 1)) > 3000, "Ada is heard");
  assert.ok(peak(await piece(studio, from, 1, { silent: 1 })) > 3000, "she is heard while Ben is silent");
  assert.ok(peak(await piece(studio, from, 1, { silent: 0 })) < 1000, "she is not heard while she is silent");
  assert.ok(peak(await piece(studio, from / 2, 0.5, { speed: 2 })) > 3000, "she is heard sooner at double speed");
  assert.equal(peak(await piece(studio, 1e12, 1)), 0);

  await assert.rejects(piece(studio, 0, 1e9), /up to 30 seconds/);
  await assert.rejects(piece(studio, 0, 1, { speed: 0 }), /half speed/);
  await assert.rejects(piece(studio, 0, 1, { source: { kind: "scene", scene: 9 } }), /no scene 10/);
  const { atHand, missing, canDownload } = await studio.ask("AskVoiceStock", { source });
  assert.deepEqual([atHand, missing.length, canDownload], [[], 2, false]);
});

test("playing lays pieces end to end, and muting is remembered", async (context) => {
  const studio = await Studio.during(context, { "play.fountain": SCENE });
  const page = await studio.visit("watch");
  await picture(page);
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.laid = [];
    AudioBufferSourceNode.prototype.start = function (when, offset) {
      window.laid.push({ when, end: when - offset + this.buffer.duration });
      start.call(this, when, offset);
    };
  });
  await page.getByRole("button", { name: "Loop", exact: true }).click();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await eventually(async () => {
    const laid = await page.evaluate(() => window.laid);
    const joins = laid.slice(1).filter(({ when }, index) => Math.abs(when - laid[index].end) < 0.1 / RATE);
    assert.ok(joins.length >= 3, JSON.stringify(laid));
  });
  await page.keyboard.press("m");
  await page.getByRole("button", { name: "Unmute" }).waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Unmute" }).waitFor();
});
