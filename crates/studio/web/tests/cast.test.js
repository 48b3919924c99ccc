import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { BINARY, eventually, SCENE, Studio } from "./studio.js";

const SET = "play.set.toml";
const POSES = "library/poses.toml";
const AWKWARD = `<b>"Hero's" \\ stand</b>`;

const pixels = (canvas) => canvas.evaluate((it) => it.toDataURL());
const likenesses = async (studio) => (await studio.ask("AskCastList")).roles.map((it) => it.likeness);

/** Waits for a picture that has been drawn, and is not the `old` one. */
function drawn(canvas, old) {
  return eventually(async () => {
    assert.ok(await canvas.evaluate((it) => it.getContext("2d").getImageData(1, 1, 1, 1).data[3] > 0));
    const now = await pixels(canvas);
    assert.ok(now !== old, "the picture has not changed");
    return now;
  });
}

test("a role is dressed, described and voiced, and each change can be undone", async (t) => {
  const notes = "# The director's own note.\n";
  const studio = await Studio.during(t, { "play.fountain": SCENE, [SET]: `${notes}period = "modern"\n` });
  const page = await studio.visit("cast");
  const portrait = page.getByRole("img", { name: "Portrait of ADA" });
  const tab = (name) => page.getByRole("group", { name: "What to change" }).getByRole("button", { name }).click();
  const written = (pattern) => eventually(() => assert.match(studio.read(SET), pattern));
  const [plain, [, ben]] = [await drawn(portrait), await likenesses(studio)];

  await tab("Costume");
  await page.getByLabel("Hat", { exact: true }).selectOption({ label: "Top hat" });
  await written(/name = "ADA"\nlooks = "with a top hat"/);
  await drawn(portrait, plain);
  assert.equal((await likenesses(studio))[1], ben);
  await page.getByRole("button", { name: "Undo", exact: true }).last().click();
  await eventually(async () => assert.ok((await pixels(portrait)) === plain));
  assert.doesNotMatch(studio.read(SET), /ADA/);

  await page.getByLabel("Description").fill("a stout <i>wistful</i> woman in a green gown");
  await page.getByRole("note").getByText("<i>wistful</i>").waitFor();
  await page.keyboard.press("Enter");
  await written(/green gown/);
  await tab("Looks");
  await page.getByLabel("Build", { exact: true }).selectOption({ label: "Thin" });
  await written(/looks = "a <i>wistful<\/i> woman in a green gown, thin"/);
  await page.getByRole("button", { name: "Reset build" }).click();
  await written(/in a green gown"/);

  const before = await drawn(portrait, plain);
  const height = page.getByRole("slider", { name: "Height" });
  await height.evaluate((it) => ((it.value = "1.2"), it.dispatchEvent(new Event("input"))));
  await drawn(portrait, before);
  assert.doesNotMatch(studio.read(SET), /height/);
  await height.dispatchEvent("change");
  await written(/height = 1.2\n/);

  await tab("Voice");
  await page.getByRole("slider", { name: "Pitch" }).fill("-4");
  await written(/pitch = -4\n/);
  const sample = page.waitForResponse(/HearRole/);
  await page.getByRole("button", { name: "Hear it" }).click();
  assert.equal((await sample).headers()["content-type"], "audio/wav");
  assert.ok(studio.read(SET).startsWith(notes));
});

test("a pose is shaped, saved under an awkward name, acted, changed and deleted", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": `${SCENE}\nBen strikes a heroic pose.\n` });
  const page = await studio.visit("cast");
  await page.getByRole("button", { name: "Poses" }).click();
  const figure = page.getByRole("img", { name: "The figure in its pose" });
  const [atEase, hand] = [await drawn(figure), page.getByRole("button", { name: "Move right hand" })];
  const from = await hand.boundingBox();
  await hand.hover();
  await page.mouse.down();
  await page.mouse.move(from.x - 30, from.y - 250, { steps: 3 });
  await page.mouse.up();
  await drawn(figure, atEase);
  await eventually(async () => assert.ok((await hand.boundingBox()).y < from.y - 200));

  await page.getByLabel("Name", { exact: true }).fill(AWKWARD);
  await page.getByLabel("Called up by").fill("strikes a heroic pose\nraises his arms in triumph");
  await page.getByRole("button", { name: "Save pose" }).click();
  await page.getByRole("button", { name: "Saved", exact: true }).waitFor();
  assert.match(studio.read(POSES), /verbs = "strike heroic_pose, raise arm in triumph"/);
  assert.doesNotMatch(studio.read(POSES), /trunk|other|face/);
  const steps = execFileSync(BINARY, ["steps", "play.fountain", "--library", "library"], { cwd: studio.folder });
  assert.ok(
    `${steps}`.split("\n").some((line) => line.includes("BEN") && line.includes(AWKWARD)),
    `${steps}`,
  );

  studio.write(POSES, studio.read(POSES).replace("seconds = 2\n", "# For the last act.\nseconds = 3 # No hurry.\n"));
  await page.getByRole("button", { name: "Save pose" }).waitFor();
  await page.getByRole("button", { name: "New pose" }).click();
  await page.getByRole("listitem").getByRole("button", { name: AWKWARD, exact: true }).click();
  await page.getByRole("button", { name: "Mirror" }).click();
  await page.getByRole("button", { name: "Save pose" }).click();
  await eventually(() => assert.match(studio.read(POSES), /other = /));
  assert.match(studio.read(POSES), /# For the last act.\nseconds = 3 # No hurry.\n/);
  assert.doesNotMatch(studio.read(POSES), /hand = /);

  await page.getByRole("button", { name: `Delete ${AWKWARD}` }).click();
  await eventually(() => assert.doesNotMatch(studio.read(POSES), /Hero/));
  assert.match(studio.read(POSES), /# For the last act.\n# No hurry.\n/);
});

test("what would spoil the set file or the library is refused", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": `${SCENE}\n@O"NEIL <B>\nNot I.\n` });
  const alter = (name, key, value) => studio.ask("AlterRole", { name, alteration: { kind: "set", key, value } });
  await assert.rejects(alter("ADA", "age", 900), /age/);
  await assert.rejects(alter("NOBODY", "age", 30), /nobody in the cast/);
  const { name } = (await studio.ask("AskCastList")).roles.find((it) => it.name.includes("NEIL"));
  await alter(name, "age", 71);
  await eventually(async () => assert.equal((await studio.ask("AskDressing", { name })).age, 71));

  const arm = { from: "plumb", at: [0, 1, 0], palm: [0, 0, 1], along: null, elbow: 0, fingers: "fist" };
  const sketch = { numbers: {}, arms: [arm, null], seconds: 2, hold: 0 };
  const save = (changes) => studio.ask("SavePose", { name: "up", was: null, phrases: ["exults"], sketch, ...changes });
  await assert.rejects(save({ name: "salute" }), /already has/);
  await assert.rejects(save({ phrases: ["says <b>"] }), /more than words/);
  await assert.rejects(save({ sketch: { ...sketch, arms: [{ ...arm, fingers: "claw" }, null] } }), /would not load/);
  await assert.rejects(save({ sketch: { ...sketch, numbers: { head: [1] } } }), /3 numbers/);
  assert.throws(() => studio.read(POSES), /ENOENT/);
});
