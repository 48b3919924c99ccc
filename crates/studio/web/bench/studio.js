// Measures the studio as its user meets it, through the page in Chromium, on a copy of a script.
//
//   FOOTLIGHTS=target/release/footlights node crates/studio/web/bench/studio.js hamlet.txt
//
// Each time runs from the input event to the animation frame after the picture that answers it is on the canvas.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { picture, Studio } from "../tests/studio.js";
import { chance, report } from "./figures.js";

const [file, ...only] = process.argv.slice(2);
if (!file) throw new Error("name a script, and then any of: seek, keystroke, playback");
const [name, script] = [basename(file), readFileSync(file)];
/** At this size the picture is 960 x 540 in the Watch view. */
const WINDOW = { viewport: { width: 1396, height: 800 } };
const PLAYED_SECONDS = 12;

const studio = await Studio.open({ [name]: script });
try {
  const page = await studio.visit("watch", WINDOW);
  await picture(page);
  const { scenes } = await studio.ask("AskProgramme");
  const sheets = [];
  for (const scene of scenes.keys()) sheets.push(await studio.ask("AskCueSheet", { scene }));
  // The shots of the other scenes are chosen in the background after it opens.
  await sleep(10_000);
  for (const measure of [seek, playback, keystroke]) {
    if (only.length === 0 || only.includes(measure.name)) await measure(page, sheets);
  }
} finally {
  await studio.close();
}

/** To each scene in turn, and then twice within it. */
async function seek(page, sheets) {
  const [across, within] = [[], []];
  for (const { scene, length } of [...sheets.slice(1), sheets[0]]) {
    if (sheets.length > 1) across.push(await timed(page, "input", () => choose(page, scene)));
    for (const time of [chance() * length, chance() * length]) {
      await sleep(500);
      within.push(await timed(page, "input", () => scrub(page, time)));
    }
    await sleep(500);
  }
  report("seek within a scene", within);
  report("seek to another scene", across);
}

/** From the middle of each of the three longest scenes, with sound. */
async function playback(page, sheets) {
  for (const { scene, length } of sheets.toSorted((one, other) => other.length - one.length).slice(0, 3)) {
    if (sheets.length > 1) await choose(page, scene);
    await sleep(500);
    await scrub(page, Math.max(0, length / 2 - PLAYED_SECONDS));
    await page.evaluate(() => {
      window.played = [];
      addEventListener(
        "frame",
        (window.note ??= ({ detail }) => window.played.push([performance.now(), detail.width])),
      );
    });
    await sleep(500);
    await page.evaluate(() => (window.played.length = 0));
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await sleep(PLAYED_SECONDS * 1000);
    const frames = await page.evaluate(() => window.played);
    await page.getByRole("button", { name: "Pause" }).click();
    const rate = ((frames.length - 1) * 1000) / (frames.at(-1)[0] - frames[0][0]);
    const full = frames.filter(([, width]) => width >= 960).length / frames.length;
    const gap = Math.max(...frames.slice(1).map(([at], index) => at - frames[index][0]));
    console.log(
      `playback of scene ${scene + 1}: ${rate.toFixed(1)} frames a second, ` +
        `${(full * 100).toFixed(0)}% at 960 x 540 or more, longest gap ${gap.toFixed(0)} ms`,
    );
  }
}

/** A word is typed at a typist's pace, at the end of a speech in the middle of each scene. */
async function keystroke(page, sheets) {
  await page.getByRole("link", { name: "Write" }).click();
  const times = [];
  for (const { scene, cues } of sheets) {
    const spoken = cues.filter((cue) => cue.isSpoken);
    const cue = spoken[Math.floor(spoken.length / 2)];
    if (!cue) continue;
    if (sheets.length > 1) await choose(page, scene);
    await sleep(400);
    await scrub(page, cue.start + 0.1);
    await page.getByLabel("Script", { exact: true }).locator(".cm-line").first().waitFor();
    await page.evaluate((line) => {
      const { view } = document.querySelector(".cm-content").cmTile.root;
      view.dispatch({ selection: { anchor: view.state.doc.line(line).to }, scrollIntoView: true });
      view.focus();
    }, cue.words.from.line);
    await sleep(800);
    for (const letter of "anon") {
      times.push(await timed(page, "keydown", () => page.keyboard.press(letter), true));
      await sleep(60);
    }
  }
  report("keystroke to picture", times);
}

function choose(page, scene) {
  return page.getByLabel("Scene", { exact: true }).selectOption({ index: scene });
}

function scrub(page, time) {
  return page.getByLabel("Time in the scene").evaluate((scrubber, time) => {
    scrubber.value = time;
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
  }, time);
}

/** Milliseconds from the `event` that `act` causes to the next picture, or the next of a new revision. */
async function timed(page, event, act, needsRevision = false) {
  await page.evaluate(
    ([event, needsRevision]) => {
      const { revision } = window.lastFrame;
      window.timing = new Promise((done) => {
        const start = ({ timeStamp }) => {
          addEventListener("frame", function finish({ detail }) {
            if (needsRevision && detail.revision <= revision) return;
            removeEventListener("frame", finish);
            requestAnimationFrame(() => done(performance.now() - timeStamp));
          });
        };
        addEventListener(event, start, { once: true, capture: true });
      });
    },
    [event, needsRevision],
  );
  await act();
  return page.evaluate(() => window.timing);
}
