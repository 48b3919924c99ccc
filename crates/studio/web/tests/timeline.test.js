// The timeline, the animation graph and the inspector.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, SCENE, Studio } from "./studio.js";

const SET = "play.set.toml";
const CROWD = `Four boys are dancing in the park. It starts to rain. The boys run to the tree.\n`;

/** The first bar with a label, and the revision that it is in. */
async function barOf(studio, label) {
  const { tracks, revision } = await studio.ask("AskTracks", { scene: 0 });
  return { ...tracks.flatMap((it) => it.bars).find((it) => it.label.startsWith(label)), revision };
}

/** Moves one end of a bar, and checks that it lands there. */
async function retime(studio, label, edge, by) {
  const old = await barOf(studio, label);
  const done = await studio.ask("Retime", { scene: 0, revision: old.revision, of: old.of, edge, time: old[edge] + by });
  const { tracks } = await eventually(async () => {
    const scene = await studio.ask("AskTracks", { scene: 0 });
    return (assert.equal(scene.revision, done.correction.revision), scene);
  });
  const moved = tracks
    .flatMap((it) => it.bars)
    .find(({ of }) => of.kind === done.of.kind && of.index === done.of.index);
  assert.ok(Math.abs(moved[edge] - old[edge] - by) < 0.2, `${label} went from ${old[edge]} to ${moved[edge]}`);
}

test("a director retimes a step, asks why, and swaps a shot", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": SCENE, [SET]: "# The study.\n" });
  const page = await studio.visit("correct");
  const [tracks, why] = [page.getByRole("group", { name: "Tracks" }), page.getByRole("region", { name: "Why?" })];
  const walk = tracks.getByRole("button", { name: "Walk to sofa" });

  await walk.click();
  await why.getByText("Needed for something else").waitFor();
  await why.getByRole("button", { name: "sit on sofa" }).click();
  await why.getByText('The script says "Ada sits on the sofa"').waitFor();

  const [before, box] = [await barOf(studio, "walk to sofa"), await walk.boundingBox()];
  const [x, y, second] = [box.x + 20, box.y + box.height / 2, box.width / (before.end - before.start)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 2 * second, y, { steps: 3 });
  await page.mouse.up();
  await tracks.getByRole("button", { name: "Walk to sofa, pinned", pressed: true }).waitFor();
  assert.match(
    studio.read(SET),
    /^# The study\.\n\n\[\[pin]]\nwho = "ADA"\ndelay = 2\nwords = "Ada sits on the sofa\."/,
  );
  assert.ok(Math.abs((await barOf(studio, "walk to sofa")).start - before.start - 2) < 0.2);
  await page.keyboard.press("Shift+ArrowLeft");
  await eventually(() => assert.match(studio.read(SET), /delay = 1\n/));
  await why.getByText(`0:0${(before.start + 1).toFixed(1)} to`).waitFor();

  const camera = tracks.getByRole("group", { name: "Camera" }).and(page.locator("[aria-busy=false]"));
  await camera.getByRole("button").first().click();
  await why.getByLabel("The shot in words").fill("CLOSE ON the letter");
  await why.getByLabel("The shot in words").press("Enter");
  await camera.getByRole("button", { name: "Insert · letter, pinned" }).first().waitFor();
  await why.getByText('It was asked for: "CLOSE ON the letter"').waitFor();
  await why.getByLabel("Subject").selectOption({ label: "BEN" });
  await why.getByText('CLOSE ON BEN"').waitFor();
  assert.doesNotMatch(studio.read(SET), /ON the letter/);
  await why.getByRole("button", { name: "Let the director choose" }).click();
  await eventually(() => assert.doesNotMatch(studio.read(SET), /shot =/));
  assert.match(studio.read(SET), /delay = 1\n/);
  assert.equal(studio.read("play.fountain"), SCENE);

  studio.write("play.fountain", CROWD);
  await tracks.getByRole("group", { name: "Group1" }).waitFor();
  await page.getByRole("button", { name: "Graph" }).click();
  const running = page.getByRole("group", { name: "Animation graph" }).getByRole("button", { name: /Group1 .*tree/ });
  await running.click();
  await running.and(page.locator("[aria-current=true]")).waitFor();
  await why.getByText("on their way").waitFor();
});

test("what is dragged lands where it is dropped, or is told why not", async (t) => {
  const pin = `[[pin]]\nwho = "ADA"\nfacing = "audience" # for the laugh\nwords = "Ada sits on the sofa."\n`;
  const studio = await Studio.during(t, { "play.fountain": SCENE, [SET]: pin });

  await retime(studio, "Only this", "start", 1.4);
  await retime(studio, "Only this", "start", -1.4);
  assert.equal(studio.read(SET), pin);
  await assert.rejects(retime(studio, "Only this", "start", -1), /can be no earlier/);

  await retime(studio, "walk to sofa", "end", 2);
  assert.match(studio.read(SET), /facing = "audience" # for the laugh\n[^[]*seconds = /);

  await retime(studio, "walk to letter", "start", 1.5);
  assert.match(studio.read(SET), /delay = 1.5\nwords = "crosses to the table/);
  await retime(studio, "walk to table", "start", -2.6);
  assert.match(studio.read(SET), /words = "[^"]*come\?"/);

  const { of, revision } = await barOf(studio, "Has the post");
  const request = { scene: 0, revision, of, edge: "start", time: 3 };
  await assert.rejects(studio.ask("Retime", { ...request, revision: 1 }), { status: 409 });
  await assert.rejects(studio.ask("Retime", { ...request, of: { kind: "step", index: 999 } }), { status: 409 });
});
