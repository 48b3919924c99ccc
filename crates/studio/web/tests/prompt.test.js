// The prompt: sentences and questions at the playhead, with a click for "there" and "that".

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, picture, SCENE, Studio } from "./studio.js";

const [SCRIPT, SET] = ["play.fountain", "play.set.toml"];
const ROOM = `[[prop]]\nname = "vase"\nat = [0, -1.5]\n`;
const PLAY = `SCENE I. A room.

[There is a red chair. There is a blue chair. Enter ADA and BEN.]

ADA: Has the post come?
BEN: Only this, and it is not for you.
ADA: Then read it aloud.
`;

function tell(studio, time, words, pointing = {}) {
  return studio.ask("TellPrompter", { scene: 0, time, words, floor: null, target: null, ...pointing });
}

/** Clicks the picture where a camera with no roll sees a point of the stage. */
async function click(page, point) {
  const { eye, focus, field } = (await picture(page)).camera;
  const dot = (one, other) => one.reduce((sum, part, axis) => sum + part * other[axis], 0);
  const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));
  const [ahead, seen] = [unit(focus.map((it, axis) => it - eye[axis])), point.map((it, axis) => it - eye[axis])];
  const right = unit([ahead[1], -ahead[0], 0]);
  const up = [right[1] * ahead[2], -right[0] * ahead[2], right[0] * ahead[1] - right[1] * ahead[0]];
  const stage = page.getByRole("img", { name: "The stage" });
  const { width, height } = await stage.boundingBox();
  const scale = height / (2 * dot(seen, ahead) * Math.tan(field / 2));
  await stage.click({ position: { x: width / 2 + dot(seen, right) * scale, y: height / 2 - dot(seen, up) * scale } });
}

test("a director points, speaks, asks and takes it back", async (t) => {
  const script = SCENE;
  const studio = await Studio.during(t, { [SCRIPT]: script, [SET]: ROOM });
  const page = await studio.visit("correct");
  const prompt = page.getByRole("region", { name: "Prompt" });
  const [line, replies] = [prompt.getByLabel("Direct or ask"), prompt.getByRole("log")];
  async function say(words, reply) {
    await page.keyboard.press("Control+k");
    await page.keyboard.insertText(words);
    await page.keyboard.press("Enter");
    await replies.getByText(reply).waitFor();
  }

  const cut = await picture(page);
  await page.keyboard.press("2");
  await picture(page, ({ camera }) => camera.eye[1] !== cut.camera.eye[1]);
  await click(page, [0, -1.5, 0.1]);
  await prompt.getByRole("button", { name: "Vase" }).waitFor();
  await say("What is that?", /^The vase is a/);
  await say("Ben picks that up", /^OK/);
  assert.equal(studio.read(SCRIPT), script.replace("table.\n", "table.\n\nBen picks the vase up.\n"));
  await say("Who has the vase?", /^Ben\.$/);
  await say("Why did he do that?", /The script says "Ben picks the vase up"/);
  await say("Ada frobnicates", /don't know the word "frobnicates"/);
  await line.fill("undo");
  await line.press("Enter");
  await eventually(() => assert.equal(studio.read(SCRIPT), script));
  await line.press("ArrowUp");
  await line.press("ArrowUp");
  await eventually(async () => assert.equal(await line.inputValue(), "Ada frobnicates"));
  await line.fill("");

  await page.getByLabel("Time in the scene").fill("1.5");
  await picture(page, (frame) => frame.time === 1.5);
  await click(page, [-1, -1.5, 0]);
  await prompt.getByRole("button", { name: "This spot" }).waitFor();
  await say("Ada, go there", /A pin holds the very spot/);
  assert.match(studio.read(SCRIPT), /Has the post come\?\n\nAda, go downstage \w+\.\n\nBen crosses/);
  const [x, y] = JSON.parse(/who = "ADA"\nat = (.*)/.exec(studio.read(SET))[1]);
  assert.ok(Math.hypot(x + 1, y + 1.5) < 0.2, `she was sent to ${x}, ${y}`);
  await prompt.getByRole("button", { name: "Take it back" }).click();
  await eventually(() => assert.deepEqual([studio.read(SCRIPT), studio.read(SET)], [script, ROOM]));
});

test("sentences go into a play in its own convention, one after another", async (t) => {
  const studio = await Studio.during(t, { "play.txt": PLAY });
  const { tracks } = await studio.ask("AskTracks", { scene: 0 });
  const time = tracks.flatMap((it) => it.bars).find((bar) => bar.label.startsWith("Has the post")).start + 0.1;

  assert.match((await tell(studio, time, "Ada sits on the chair")).words, /^Which chair do you mean/);
  assert.equal(studio.read("play.txt"), PLAY);
  const sat = await tell(studio, time, "the red one");
  const spoke = await tell(studio, sat.end, "Ben: Sit there, then.");
  const pointed = await tell(studio, spoke.end, "Ben points there", { floor: [1, -1] });
  const added = "[Ada sits on the red chair.]\n\nBEN: Sit there, then.\n\n[Ben points at the spot.]";
  assert.equal(studio.read("play.txt"), PLAY.replace("come?\n", `come?\n\n${added}\n\n`));
  assert.match(studio.read(SET), /\[\[mark]]\nname = "spot"\nat = \[1, -1]/);

  assert.match((await tell(studio, time, "Is Ada sitting?")).words, /^No/);
  assert.match((await tell(studio, pointed.end, "Is Ada sitting?")).words, /^Yes/);
  assert.match((await tell(studio, time, "Ada, go there")).words, /^Click the stage/);
});

test("a blank script is begun at the prompt", async (t) => {
  const studio = await Studio.during(t, { [SCRIPT]: "" });
  const { end } = await tell(studio, 0, "Ada sits on the sofa");
  assert.match(studio.read(SCRIPT), /Ada sits on the sofa\.\n$/);
  assert.equal((await tell(studio, end, "Who is on the sofa?")).words, "Ada.");
});
