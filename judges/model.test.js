// The animated glTF, before the Khronos validator and three.js.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { validateBytes } from "gltf-validator";
import { exhibit, launch, view } from "./court.js";

/** @type {{ shots: { start: number, end: number }[] }} */
const { shots } = JSON.parse(readFileSync(exhibit("shots.json"), "utf8"));
/** @type {{ steps: { actor: string, kind: string, start: number, end: number }[] }} */
const { steps } = JSON.parse(readFileSync(exhibit("steps.json"), "utf8"));
const moments = (process.env["STILLS"] ?? "").split(" ").map(Number);

const browser = await launch();
after(() => browser.close());
const viewer = await view(browser, exhibit("film.glb"));

/** @param {{ time: number, name: string }} question */
const size = (question) => viewer.evaluate((it, asked) => it.size(asked), question);

test("the validator finds no errors, in the animation or in a posed frame", async () => {
  const ERROR = 0;
  const files = ["film.glb", "frame.glb"].map((name) => new Uint8Array(readFileSync(exhibit(name))));
  const reports = await Promise.all(files.map((bytes) => validateBytes(bytes, { maxIssues: 0 })));
  const errors = reports.flatMap((report) => report.issues.messages).filter((issue) => issue.severity === ERROR);
  assert.deepEqual(errors, []);
});

test("it plays for as long as the film", async () => {
  const seconds = await viewer.evaluate((it) => it.seconds);
  assert.ok(Math.abs(seconds - (shots.at(-1)?.end ?? 0)) < 0.1, `${seconds} s`);
});

// "Film" has another lens than most shots, so it is only held to telling one scene from the other.
for (const [camera, times] of Object.entries({ Shot: moments, Film: [moments[0] ?? 0, moments.at(-1) ?? 0] })) {
  test(`the camera "${camera}" sees what the still of that moment shows, and not what another does`, async (context) => {
    const stills = times.map((time) => [...readFileSync(exhibit(`still-${time}.png`))]);
    const compare = (/** @type {number} */ time) =>
      Promise.all(stills.map((png) => viewer.evaluate((it, asked) => it.difference(asked), { time, camera, png })));
    const differences = await Promise.all(times.map(compare));
    const likest = differences.map((row) => row.indexOf(Math.min(...row)));
    context.diagnostic(differences.map((row) => row.map(Math.round).join(" ")).join("; "));
    assert.deepEqual(likest, [...times.keys()]);
  });
}

test("someone is not there until they enter", async () => {
  const entrance = steps.find((step) => step.actor === "BEN" && step.kind === "enter");
  assert.ok(entrance);
  assert.ok((await size({ time: entrance.start - 0.5, name: "BEN" })).y < 0.01);
  assert.ok((await size({ time: entrance.end, name: "BEN" })).y > 1.4);
});

test("a mouth opens as its line is spoken", async () => {
  const cue = /00:00:([\d.]+) --> .*\nADA: /.exec(readFileSync(exhibit("film.vtt"), "utf8"));
  const frames = Array.from({ length: 12 }, (_, frame) => Number(cue?.[1]) + frame / 12);
  const heights = (await Promise.all(frames.map((time) => size({ time, name: "ADA mouth" })))).map(({ y }) => y);
  assert.ok(Math.max(...heights) - Math.min(...heights) > 0.005, heights.join());
});
