import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, SCENE, Studio } from "./studio.js";

const SET = "play.set.toml";

const near = (one, other, slack = 0.1) =>
  assert.ok(Math.hypot(one[0] - other[0], one[1] - other[1]) <= slack, `${one} is not near ${other}`);
const person = (plan, name) => plan.people.find((it) => it.name === name);
const whereAt = ({ track }, time) => track.findLast(([start]) => start <= time)[1];
const thing = (plan, name) => plan.things.findIndex((it) => it.name === name);
const places = (plan) => plan.things.map(({ name, spells }) => [name, spells[0].at]);

/** Makes a change as a drag would, and gives the plan that comes of it. */
async function change(studio, change, time = 0, scene = 0) {
  const { revision } = await studio.ask("AskPlan", { scene });
  const { showsAt } = await studio.ask("CorrectPlan", { scene, revision, time, change });
  return { ...(await studio.ask("AskPlan", { scene })), showsAt };
}

/** Works the plan with the mouse, in metres. */
function handsOn(page) {
  const sheet = page.getByRole("application", { name: "Plan of the scene" });
  const part = (name) => sheet.getByRole("button", { name, exact: true });
  const onScreen = ([x, y]) =>
    sheet.evaluate((svg, at) => new DOMPoint(...at).matrixTransform(svg.getScreenCTM()).toJSON(), [x, -y]);
  async function moveTo(point) {
    const { x, y } = await onScreen(point);
    await page.mouse.move(x, y, { steps: 2 });
  }
  async function where(name) {
    const transform = await part(name).locator("> g").getAttribute("transform");
    const [x, y] = transform.match(/-?[\d.]+/g).map(Number);
    return [x, -y];
  }
  const settled = () => page.getByRole("progressbar", { name: "Staging the change" }).waitFor({ state: "detached" });
  async function drag(from, to, beforeDropping = () => {}) {
    await moveTo(from);
    await page.mouse.down();
    await moveTo(to);
    await beforeDropping();
    await page.mouse.up();
    await settled();
  }
  return { part, where, drag, settled };
}

test("a director drags people, paths and furniture about, and draws a region", async (t) => {
  const studio = await Studio.during(t);
  const page = await studio.visit("correct");
  const { part, where, drag, settled } = handsOn(page);
  const plan = () => studio.ask("AskPlan", { scene: 0 });
  await part("ADA").waitFor();

  // A drag that is given up changes nothing.
  const start = await where("ADA");
  await drag(start, [0, 0], () => page.keyboard.press("Escape"));
  assert.deepEqual(await where("ADA"), start);

  // Ada is dragged during her first line, and is then seen there.
  await page.keyboard.press("Escape");
  await part("Camera").waitFor();
  await page.keyboard.press("ArrowDown");
  await drag(await where("ADA"), [-2, -1.5]);
  assert.match(studio.read(SET), /\[\[pin]]\nwho = "ADA"\nat = \[-2, -1.5]\nwords = "Has the post come/);
  near(await where("ADA"), [-2, -1.5]);

  await page.keyboard.press("ArrowRight");
  await eventually(() => assert.match(studio.read(SET), /at = \[-1.9, -1.5]/));
  await settled();
  assert.equal(studio.read(SET).match(/\[\[pin]]/g).length, 1);
  await page.keyboard.press("Control+Z");
  await eventually(() => assert.match(studio.read(SET), /at = \[-2, -1.5]/));
  await page.keyboard.press("Control+Shift+Z");
  await eventually(() => assert.match(studio.read(SET), /at = \[-1.9, -1.5]/));

  // The pin holds when lines are added above it.
  const before = person(await plan(), "ADA").pinned[0][0];
  studio.write("play.fountain", SCENE.replace("ADA\nHas", "BEN\nGood morning to you.\n\nADA\nHas"));
  await eventually(async () => {
    const ada = person(await plan(), "ADA");
    assert.ok(ada.pinned[0][0] > before + 0.5);
    near(whereAt(ada, ada.walks.find((walk) => walk.isPinned).end), [-1.9, -1.5]);
  });

  // The sofa moves, and the rest of the room stays.
  await page.reload();
  await part("sofa").waitFor();
  const room = await plan();
  await drag(await where("sofa"), [1.5, -1.5]);
  const moved = await plan();
  near(moved.things[thing(moved, "sofa")].spells[0].at, [1.5, -1.5]);
  const rest = (it) => places(it).filter(([name]) => name !== "sofa");
  assert.deepEqual(rest(moved), rest(room));
  await page.getByRole("button", { name: "Put back" }).click();
  await settled();
  assert.deepEqual(places(await plan()), places(room));

  // Ben's path is bent.
  await part("BEN").focus();
  await part("BEN’s path").waitFor({ state: "attached" });
  const path = await part("BEN’s path").evaluate((line) => {
    const { x, y } = line.getPointAtLength(line.getTotalLength() / 2);
    return [x, -y];
  });
  await drag(path, [0.5, -1.8]);
  assert.match(studio.read(SET), /who = "BEN"\n(at = .*\n)?via = \[\[0.5, -1.8]]/);
  await part("Bend in BEN’s path").dblclick();
  await eventually(() => assert.doesNotMatch(studio.read(SET), /via/));
  await settled();

  // A sentence can use a region once it is drawn.
  await page.getByRole("button", { name: "Region", exact: true }).click();
  await drag([1, -1], [2, -2]);
  await page.getByLabel("Name of the region").fill("cold spot");
  await page.keyboard.press("Enter");
  await eventually(() =>
    assert.match(studio.read(SET), /name = "cold spot"\nscene = .*\nat = \[1.5, -1.5]\nsize = \[1, 1]/),
  );
  studio.write("play.fountain", `${SCENE}\nBen goes to the cold spot.\n`);
  await eventually(async () => near(whereAt(person(await plan(), "BEN"), Infinity), [1.5, -1.5], 0.75));
});

test("the camera is stood somewhere else, in a set file that is in feet", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": SCENE, [SET]: 'units = "feet" # as the theatre has it\n' });
  async function shotAt(time) {
    const { shots } = await eventually(async () => {
      const reply = await studio.ask("AskPlanShots", { scene: 0 });
      return (assert.ok(reply.shots), reply);
    });
    const index = shots.findLastIndex((shot) => shot.start <= time);
    return { ...shots[index], index };
  }
  const time = person(await studio.ask("AskPlan", { scene: 0 }), "ADA").track.at(-1)[0] + 1;
  const old = await shotAt(time);
  const { showsAt } = await change(studio, { kind: "shot", index: old.index, at: [0.6096, -3.048] }, time);
  assert.match(studio.read(SET), /^units = "feet" # as the theatre has it\n[^]*from = \[2, -10]/);
  const pinned = await shotAt(showsAt ?? time);
  assert.deepEqual([pinned.name, pinned.isPinned], [old.name, true]);
  near(pinned.views[0].at, [0.61, -3.05], 0.02);
  await change(studio, { kind: "unpin", of: "shot", index: pinned.index });
  assert.doesNotMatch(studio.read(SET), /pin/);
});

test("one of two like chairs is moved, in its own place only", async (t) => {
  const scene = (heading) => `${heading}\n\nThere are two chairs. Ada goes to the window. She goes to the door.\n\n`;
  const studio = await Studio.during(t, { "play.fountain": scene("INT. KITCHEN - DAY") + scene("INT. OFFICE - DAY") });
  const [kitchen, office] = [await studio.ask("AskPlan", { scene: 0 }), await studio.ask("AskPlan", { scene: 1 })];
  const index = kitchen.things.findLastIndex((it) => it.name === "chair");
  assert.notEqual(index, thing(kitchen, "chair"));
  await change(studio, { kind: "thing", index, at: [1, -1], facing: null });
  const moved = await change(studio, { kind: "thing", index, at: [-2, -1.5], facing: 90 });
  assert.deepEqual(places(moved), places(kitchen).with(index, ["chair", [-2, -1.5]]));
  assert.equal(studio.read(SET).match(/\[\[mark]]/g).length, 1);
  assert.deepEqual(places(await studio.ask("AskPlan", { scene: 1 })), places(office));

  // The first of two walks in one direction can be changed by itself.
  const [first, second] = person(moved, "ADA").walks;
  const { walks } = person(await change(studio, { kind: "step", index: first.step, at: [1, -1.5], via: null }), "ADA");
  near(walks[0].path.at(-1), [1, -1.5]);
  near(walks.at(-1).path.at(-1), second.path.at(-1), 0.6);

  await assert.rejects(change(studio, { kind: "thing", index: 9999, at: [0, 0], facing: null }), /no longer/);
  await assert.rejects(change(studio, { kind: "region", index: null, name: " ", at: [0, 0], size: [1, 1] }), /a name/);
});
