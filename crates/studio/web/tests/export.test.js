import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { BINARY, eventually, SCENE, Studio } from "./studio.js";

const SHORT = "INT. HALL - DAY\n\nADA\nWell?\n\nINT. HALL - LATER\n\nBEN\nNo <b>news</b>.\n";
const TINY = { scene: 1, size: "64x36", rate: 24, count: 2, resolution: 20, role: "BEN" };
/** It takes far longer than any test waits. */
const EPIC = { format: "film.mp4", size: "1920x1080", rate: 120 };
const OPENINGS = {
  pdf: "%PDF",
  zip: "PK",
  cbz: "PK",
  png: "\x89PNG",
  gif: "GIF8",
  wav: "RIFF",
  glb: "glTF",
  json: "{",
};

const exported = (studio) => readdirSync(join(studio.folder, "exports")).toSorted();
const bytesOf = (studio, file) => readFileSync(join(studio.folder, "exports", file));
const download = (studio, name, query = studio.address.search) =>
  fetch(new URL(`/api/exports/${encodeURIComponent(name)}${query}`, studio.address));

/** Gives the job once its state passes `test`. */
function follow(studio, id, test) {
  return eventually(async () => {
    const job = (await studio.ask("AskExports")).jobs.find((it) => it.id === id);
    assert.ok(test(job.state), JSON.stringify(job));
    return job;
  });
}

async function finish(studio, order) {
  const id = await studio.ask("StartExport", { order });
  return follow(studio, id, ({ kind }) => kind === "done" || kind === "failed");
}

test("a comic is exported and downloaded, and a film is followed through a reload and cancelled", async (context) => {
  const studio = await Studio.during(context, { "play.fountain": SCENE, "exports/play-film.mp4": "an older film" });
  const page = await studio.visit("watch");
  const dialog = page.getByRole("dialog", { name: "Export" });
  const open = () => page.getByRole("button", { name: "Export" }).click();
  await open();
  await dialog.getByRole("radio", { name: "Comic" }).check();
  await dialog.getByRole("combobox", { name: "Sharpness" }).selectOption("Draft, 72 dpi");
  await dialog.getByRole("button", { name: "Export", exact: true }).click();
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    dialog.getByRole("link", { name: "Download play-comic.pdf" }).click(),
  ]);
  const pdf = readFileSync(await saved.path());
  assert.equal(saved.suggestedFilename(), "play-comic.pdf");
  assert.match(pdf.toString("latin1"), /^%PDF-[^]+%%EOF\s*$/);
  assert.ok(pdf.equals(bytesOf(studio, "play-comic.pdf")));

  await studio.ask("StartExport", { order: EPIC });
  await page.reload();
  await open();
  await dialog.getByText(/^Filming: \d+%/).waitFor();
  await dialog.getByRole("button", { name: "Cancel play-film.mp4" }).click();
  await dialog.getByRole("progressbar").waitFor({ state: "detached" });
  await eventually(() => assert.deepEqual(exported(studio), ["play-comic.pdf", "play-film.mp4"]));
  assert.equal(studio.read("exports/play-film.mp4"), "an older film");
});

test("a kill during an export leaves the older file and the script whole", async (context) => {
  const studio = await Studio.during(context, { "play.fountain": SCENE, "exports/play-film.mp4": "an older film" });
  await follow(studio, await studio.ask("StartExport", { order: EPIC }), ({ share }) => share > 0);
  await studio.kill();
  assert.match(exported(studio)[0], /^\.footlights-.*\.part$/);
  await studio.start(["--port", "0"]);
  const { jobs, files } = await studio.ask("AskExports");
  assert.deepEqual([jobs, files.map(({ name }) => name)], [[], ["play-film.mp4"]]);
  assert.deepEqual(exported(studio), ["play-film.mp4"]);
  assert.deepEqual([studio.read("exports/play-film.mp4"), studio.read("play.fountain")], ["an older film", SCENE]);
});

test("every format is made, and its command line makes the same", async (context) => {
  const studio = await Studio.during(context, { "Ben's play.fountain": SHORT });
  const wares = (await studio.ask("AskExportChoices", { scene: 1 })).groups.flatMap((group) => group.wares);
  const [barred, possible] = [true, false].map((isBarred) => wares.filter((it) => !!it.obstacle === isBarred));
  assert.deepEqual(
    barred.map(({ title }) => title),
    ["Story"],
  );
  await assert.rejects(finish(studio, { format: "story.txt" }), /nobody in it decided anything/);

  const { start } = (await studio.ask("AskCueSheet", { scene: 1 })).cues.find((cue) => cue.isSpoken);
  const tiny = { ...TINY, from: start, to: start + 0.25 };
  for (const { name } of possible.flatMap((ware) => ware.formats)) {
    const { file, state } = await finish(studio, { ...tiny, format: name });
    assert.equal(state.kind, "done", `${name}: ${state.refusal?.message}`);
    const bytes = bytesOf(studio, file);
    assert.ok(bytes.length > 0 && bytes.toString("latin1").startsWith(OPENINGS[name.split(".")[1]] ?? ""), name);
    if (!["film.mp4", "still.png", "sides.pdf", "page.html"].includes(name)) continue;
    const { command } = await studio.ask("PreviewExport", { order: { ...tiny, format: name } });
    rmSync(join(studio.folder, "exports", file));
    const env = { PATH: dirname(BINARY), FOOTLIGHTS_CACHE: join(studio.home, "cache"), HF_HUB_OFFLINE: "1" };
    execFileSync("/bin/sh", ["-c", command], { cwd: studio.folder, env, stdio: "pipe" });
    assert.ok(bytes.equals(bytesOf(studio, file)), command);
  }
  const whole = bytesOf(
    studio,
    exported(studio).find((name) => /^Ben-s-play-scene-2-.*-package\.zip$/.test(name)),
  );
  assert.ok(["prompt-book.pdf", "comic.pdf", "film.mp4", "index.html"].every((name) => whole.includes(name)));
});

test("exports keep to their folder, and replace nothing that the play uses", async (context) => {
  const studio = await Studio.during(context, {
    "play.fountain": SHORT,
    "exports/page.html": "<script>alert(1)</script>",
  });
  const refusalOf = async (order) => (await finish(studio, order)).state.refusal?.message;
  assert.equal(await refusalOf({ format: "sound.wav" }), undefined);
  studio.write("play.set.toml", '[[recording]]\nfile = "exports/play-sound.wav"\nwords = "Well?"\n');
  await eventually(async () => assert.match(await refusalOf({ format: "sound.wav" }), /the play uses it/));
  assert.match(await refusalOf({ format: "sides.pdf", role: "../Nobody" }), /nobody in the cast/);
  await assert.rejects(refusalOf({ format: "../play.fountain" }), /nothing is exported as/);
  await assert.rejects(refusalOf({ format: "film.mp4", scene: 7 }), /no scene 8/);

  const { headers } = await download(studio, "page.html");
  assert.equal(headers.get("content-type"), "application/octet-stream");
  assert.match(headers.get("content-disposition"), /^attachment/);
  assert.equal((await download(studio, "page.html", "")).status, 403);
  symlinkSync("../play.fountain", join(studio.folder, "exports/play-steps.txt"));
  assert.match(await refusalOf({ format: "steps.txt" }), /not an ordinary file/);
  for (const name of ["../play.fountain", join(studio.folder, "play.fountain"), "play-steps.txt"]) {
    assert.equal((await download(studio, name)).status, 404, name);
  }

  const elsewhere = join(studio.home, "elsewhere");
  mkdirSync(elsewhere);
  studio.write("play.set.toml", "");
  rmSync(join(studio.folder, "exports"), { recursive: true });
  symlinkSync(elsewhere, join(studio.folder, "exports"));
  await eventually(async () => assert.match(await refusalOf({ format: "steps.txt" }), /is a link/));
  assert.deepEqual([readdirSync(elsewhere), studio.read("play.fountain")], [[], SHORT]);
});
