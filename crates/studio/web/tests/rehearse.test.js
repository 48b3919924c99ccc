import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, picture, Studio, TABLET } from "./studio.js";

const PLAY = `INT. STUDY - DAY

Ada and Ben are in the room. There is a letter on the table.

ADA
Has the post come, marmalade?

BEN
Only this.

Ada picks up the letter.

ADA
It is from Zanzibar.

Ada sits on the sofa.

ADA
Fancy that.
`;

/** Where a point of the stage is in the picture from a seat on the centre line, from 0 to 1 rightwards and downwards. */
function project({ eye, focus, field }, [x, y, z]) {
  const tilt = Math.atan2(focus[2] - eye[2], focus[1] - eye[1]);
  const [cos, sin, ahead, up] = [Math.cos(tilt), Math.sin(tilt), y - eye[1], z - eye[2]];
  const height = 2 * (ahead * cos + up * sin) * Math.tan(field / 2);
  return { x: 0.5 + ((x - eye[0]) / height) * (9 / 16), y: 0.5 - (up * cos - ahead * sin) / height };
}

test("a role is rehearsed on a tablet, from its choosing to its notes", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": PLAY });
  const page = await studio.visit("rehearse", TABLET);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const card = page.getByRole("region", { name: "Your cue" });
  const report = () => studio.ask("AskRehearsal");
  const source = { kind: "rehearsal" };

  /** Where in the picture a point of the stage is, and what is seen there at a moment. */
  async function seenAt(point, time) {
    const { camera } = await picture(page);
    const { x, y } = project(camera, point);
    return { x, y, ...(await studio.ask("Pick", { source, time, camera, at: [2 * x - 1, 1 - 2 * y] })) };
  }
  /** Searches the floor for someone or something, as it is at the end of what has been planned. */
  async function find(name) {
    const [{ until, ground }, { camera }] = [await report(), await picture(page)];
    const [xs, ys] = [0, 1].map((axis) => ground.floors[0].map((corner) => corner[axis]));
    for (let depth = Math.min(...ys); depth < Math.max(...ys); depth += 0.4) {
      for (let across = Math.min(...xs); across < Math.max(...xs); across += 0.25) {
        const { x, y } = project(camera, [across, depth, 0.7]);
        const picked = await studio.ask("Pick", { source, time: until, camera, at: [2 * x - 1, 1 - 2 * y] });
        if (picked.target?.name === name) return { x, y, ...picked };
      }
    }
    assert.fail(`${name} is not to be seen`);
  }
  async function choose({ x, y }, deed) {
    const [box, { version }] = [await page.getByRole("img", { name: "The stage" }).boundingBox(), await report()];
    await page.touchscreen.tap(box.x + x * box.width, box.y + y * box.height);
    await page.getByRole("menuitem", { name: deed }).tap();
    await eventually(async () => assert.ok((await report()).version > version));
  }
  /** Lets the clock catch up with the player's walk. */
  async function arrive() {
    const { time } = (await report()).track.at(-1);
    await picture(page, (frame) => frame.time > time);
  }

  await page.getByRole("button", { name: "ADA 3 lines" }).tap();
  await button("Hidden").tap();
  await button("Begin as ADA").tap();
  await card.getByRole("heading", { name: "Your line", exact: true }).waitFor();
  assert.doesNotMatch(await page.content(), /post come|marmalade|Zanzibar/);
  const played = (await report()).script.filter((passage) => passage.kind === "words" && passage.played);
  assert.deepEqual(played, [], "Ben waits for his cue");

  await button("Line!").tap();
  await card.getByText("Has the …").waitFor();
  assert.doesNotMatch(await page.content(), /marmalade/);

  // Ben follows her across the room.
  const before = (await find("BEN")).floor;
  const corner = [-Math.sign(before[0]) * 2.8, -1.4, 0];
  await choose(await seenAt(corner, 0), "Go there");
  const distance = ([x, y]) => Math.hypot(x - corner[0], y - corner[1]);
  assert.ok(distance((await find("BEN")).floor) < distance(before) - 0.5);
  await button("Say my line").tap();
  await eventually(async () => assert.equal((await report()).taken, 1));

  // Neither an edit nor a reload loses the run.
  studio.write("play.fountain", PLAY.replace("Only this.", "Only that."));
  await page.getByText("The play has been edited").waitFor();
  await page.reload();
  await button("Carry on").tap();
  await card.getByRole("heading", { name: "Your move", exact: true }).waitFor();
  await page.getByText("Has the post come, marmalade?").waitFor();
  await page.getByText("Only this.").waitFor();

  await arrive();
  await choose(await find("letter"), "Pick up the letter");
  await card.getByRole("heading", { name: "Your line", exact: true }).waitFor();
  await button("Options").tap();
  await page.getByRole("menuitem", { name: "Type my lines" }).tap();
  await page.getByRole("textbox", { name: "Type your line" }).fill("it is from Zambia");
  await button("Say my line").tap();
  await card.getByRole("heading", { name: "Your move", exact: true }).waitFor();
  await choose(await seenAt([0, -1.6, 0], 0), "Put the letter down there");
  const [across, depth] = (await find("letter")).floor;
  assert.ok(Math.hypot(across, depth + 1.6) < 1, "the letter lies where it was put");
  await button("Leave it out").tap();
  await button("End").tap();

  const notes = await page.getByRole("list", { name: "To work on" }).innerText();
  assert.match(notes, /You took a prompt\.\s+Has the post come/);
  assert.match(notes, /You were \d\.\d m off your mark\. It is further .*stage (left|right).*\s+Has the post come/);
  assert.match(notes, /You had one word wrong\.\s+It is from Zambia Zanzibar\./);
  assert.match(notes, /You left this business out\.\s+.*sits on the sofa/);
  assert.doesNotMatch(notes, /left this business out\.\s+.*picks up/);
  await page.getByRole("img", { name: "A plan of where you stood" }).first().waitFor();

  await button("Again").tap();
  await page.getByText("Only that.").waitFor();
});

test("what cannot be rehearsed is refused", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": PLAY });
  const begin = (terms) => studio.ask("BeginRehearsal", { scene: 0, role: "ADA", from: 0, ...terms });
  const make = (move) => studio.ask("Rehearse", { time: 2, move });
  await eventually(() => studio.ask("AskRehearsalRoles"));
  await assert.rejects(make({ kind: "skip" }), /nobody is rehearsing/);
  await assert.rejects(begin({ scene: 7 }), /no script for that scene/);
  await assert.rejects(begin({ role: "CLEO" }), /CLEO is not in that scene/);
  await assert.rejects(begin({ from: 3 }), /not so many speeches/);
  await begin();
  await make({ kind: "take-cue", cue: 0, typed: null });
  await assert.rejects(make({ kind: "take-cue", cue: 0, typed: null }), /not the next cue/);
  await assert.rejects(make({ kind: "take-cue", cue: 1, typed: null }), /not your cue yet/);
});
