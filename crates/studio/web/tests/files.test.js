// Opening and saving the user's files.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { projectOf, statusOf } from "./status.js";
import { BINARY, eventually, picture, SCENE, Studio } from "./studio.js";

const PLAY = "play.fountain";
const TEI = `<TEI><teiHeader><fileDesc><titleStmt><title>The Post</title><author>Ann Author</author></titleStmt>
</fileDesc></teiHeader><text><front><castList><castItem>Ada, a widow</castItem></castList></front><body>
<div type="act"><head>Act I</head><stage>Enter Ada and Ben.</stage>
<sp><speaker>Ada</speaker><p>Has the *post* come?</p></sp>
<sp><speaker>Ben</speaker><stage>hiding it</stage><p>Not yet.</p></sp></div></body></text></TEI>`;

async function retype(studio, document, change) {
  const { text, hash } = await studio.ask("AskText", { document });
  return studio.ask("SaveText", { document, base: hash, text: change(text) });
}

const pathOf = (studio, name) => join(studio.folder, name);
const bulletin = async (studio) => (await projectOf(studio)).bulletin?.words;
const documents = async (studio) => (await projectOf(studio)).documents.map(({ name }) => name);

test("a file keeps its encoding, mark, line ends, permissions and link", async (t) => {
  const studio = await Studio.during(t);
  const text = "INT. CAFÉ - DAY\n\nZoë sits.\n";
  const spellings = {
    "windows.txt": (it) => Buffer.from(it.replaceAll("\n", "\r\n"), "latin1"),
    "marked.txt": (it) => Buffer.from(`\ufeff${it}`),
    "return.txt": (it) => Buffer.from(it.replaceAll("\n", "\r")),
    "little.txt": (it) => Buffer.from(`\ufeff${it}`, "utf16le"),
    "big.txt": (it) => Buffer.from(it, "utf16le").swap16(),
  };
  for (const [name, spell] of Object.entries(spellings)) {
    studio.write(name, spell(text));
    await studio.ask("OpenFile", { name });
    await retype(studio, name, (old) => (assert.equal(old, text), `${old}René waves.\n`));
    assert.deepEqual(fs.readFileSync(pathOf(studio, name)), spell(`${text}René waves.\n`));
  }

  await studio.ask("OpenFile", { name: "windows.txt" });
  await retype(studio, "windows.txt", () => "Łucja sits.\n");
  assert.equal(studio.read("windows.txt"), "Łucja sits.\r\n");
  assert.match(await bulletin(studio), /now saved in UTF-8/);

  const damaged = Buffer.concat([Buffer.from(text), Buffer.from([0xff])]);
  studio.write("damaged.txt", damaged);
  await studio.ask("OpenFile", { name: "damaged.txt" });
  await retype(studio, "damaged.txt", () => text);
  assert.deepEqual(fs.readFileSync(pathOf(studio, "damaged.txt.original")), damaged);
  assert.match(await bulletin(studio), /kept as damaged.txt.original/);

  fs.symlinkSync(PLAY, pathOf(studio, "link.txt"));
  fs.chmodSync(pathOf(studio, PLAY), 0o640);
  await studio.ask("OpenFile", { name: "link.txt" });
  await retype(studio, "link.txt", () => text);
  assert.deepEqual([studio.read(PLAY), fs.statSync(pathOf(studio, PLAY)).mode & 0o777], [text, 0o640]);
  fs.chmodSync(pathOf(studio, PLAY), 0o440);
  await assert.rejects(
    retype(studio, "link.txt", () => "Ben sits."),
    /read-only/,
  );
});

test("what is done elsewhere is picked up, and never overwritten", async (t) => {
  const studio = await Studio.during(t);
  const { hash } = await studio.ask("AskText", { document: PLAY });
  const theirs = SCENE.replace("post", "milk");
  studio.write(PLAY, theirs);
  await assert.rejects(studio.ask("SaveText", { document: PLAY, base: hash, text: "Ours." }), { status: 409 });
  assert.equal(studio.read(PLAY), theirs);

  studio.write("library/ours/words.toml", "# None yet.\n");
  await eventually(async () => assert.ok((await documents(studio)).includes("library/ours/words.toml")));
  fs.rmSync(pathOf(studio, "library"), { recursive: true });
  fs.rmSync(pathOf(studio, PLAY));
  await eventually(async () => assert.deepEqual(await documents(studio), [PLAY, "play.set.toml"]));
  await eventually(async () => assert.match(await bulletin(studio), /moved or deleted/));
  await retype(studio, PLAY, (text) => `${text}\nBen leaves.\n`);
  assert.equal(studio.read(PLAY), `${theirs}\nBen leaves.\n`);

  await retype(studio, "play.set.toml", () => "# The study.\n");
  await studio.ask("Retrace", { back: true });
  assert.deepEqual(fs.readdirSync(studio.folder), [PLAY]);
  await studio.ask("Retrace", { back: false });
  assert.equal(studio.read("play.set.toml"), "# The study.\n");
});

test("a kill in a stream of saves leaves the last that was acknowledged, or a later one, whole", async (t) => {
  const version = (number) => `${SCENE}\n/*${` version ${number}`.repeat(20_000)} */\n`;
  const studio = await Studio.during(t, { [PLAY]: version(0) });
  let acknowledged = 0;
  for (const more of [1, 2, 3]) {
    // It is killed as it starts to write.
    let [killed, parts] = [undefined, new Set()];
    const watcher = fs.watch(studio.folder, (_, name) => {
      if (name.endsWith(".part") && parts.add(name).size > more) killed ??= studio.kill();
    });
    await assert.rejects(async () => {
      for (; ; acknowledged++) await retype(studio, PLAY, () => version(acknowledged + 1));
    }, /fetch failed|terminated/);
    watcher.close();
    await killed;
    assert.ok([version(acknowledged), version(acknowledged + 1)].includes(studio.read(PLAY)));
    studio.write("exports/.footlights-film.part", "half a film");
    await studio.start();
    assert.deepEqual(fs.readdirSync(studio.folder, { recursive: true }).toSorted(), ["exports", PLAY]);
  }
});

test("what cannot be typed in gets one Fountain copy, which replaces nothing", async (t) => {
  const studio = await Studio.during(t, { "play.xml": TEI, [PLAY]: SCENE });
  assert.match(await bulletin(studio), /Fountain copy beside it, play-2.fountain/);
  assert.deepEqual(studio.read("play-2.fountain").trim().split("\n\n"), [
    "Title: The Post\nAuthor: Ann Author\nSource: play.xml",
    "# Characters",
    "= Ada, a widow",
    "# Scene 1",
    ".Act I",
    "Enter Ada and Ben.",
    "ADA\nHas the \\*post\\* come?",
    "BEN\n(hiding it)\nNot yet.",
  ]);
  await retype(studio, "play-2.fountain", (text) => `${text}\nExit Ben.\n`);
  for (const name of [PLAY, "play.xml"]) await studio.ask("OpenFile", { name });
  assert.match((await studio.ask("AskText", { document: "play-2.fountain" })).text, /Exit Ben/);
  assert.deepEqual([studio.read(PLAY), studio.read("play.xml")], [SCENE, TEI]);
});

test("the command line opens a new script or a performance, and refuses what is neither", async (t) => {
  const studio = await Studio.during(t, { "photo.txt": Buffer.from("\x89PNG\r\n", "latin1") }, ["new.fountain"]);
  await retype(studio, "new.fountain", () => SCENE);
  const run = (...args) =>
    spawnSync(BINARY, args, {
      cwd: studio.folder,
      encoding: "utf8",
      env: { FOOTLIGHTS_CACHE: join(studio.home, "cache") },
    });
  assert.equal(run("export", "new.fountain", "-o", "saved.json").status, 0);
  await studio.ask("OpenFile", { name: "saved.json" });
  const { project, staged } = await statusOf(studio);
  assert.deepEqual([project.subject, project.documents, staged], ["performance", [], project.revision]);

  for (const [words, ...args] of [
    [/a PNG image/, "photo.txt"],
    [/no such file/, "absent.pdf"],
    [/no such folder/, "absent/play.fountain"],
    [/its own set file/, "new.fountain", "--set", "new.fountain"],
    [/a library is a folder/, "new.fountain", "--library", "photo.txt"],
  ]) {
    const { status, stdout, stderr } = run("studio", ...args);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, words);
  }
});

test("a drama is copied from the examples, and opens at its main file", async (t) => {
  const studio = await Studio.during(t, { "toothache/notes.txt": "Mine." }, []);
  assert.equal(await studio.ask("OpenExample", { path: "toothache" }), "toothache-2");
  const { text } = await studio.ask("AskText", { document: "toothache-2/drama.toml" });
  assert.equal(text, studio.read("toothache-2/drama.toml"));
  assert.equal((await documents(studio))[0], "toothache-2/drama.toml");
});

test("a writer starts from an example, drops a file, and types on while the studio is killed", async (t) => {
  const studio = await Studio.during(t, { [PLAY]: "Ada sits.\n" }, []);
  const page = await studio.visit("write");
  await page.getByRole("button", { name: PLAY }).waitFor();
  await page.locator(".example-picture img").first().waitFor();
  await page.getByRole("button", { name: "The Last Bun" }).click();
  await page.getByRole("button", { name: "the-last-bun.fountain" }).click();
  assert.match(studio.read("the-last-bun.fountain"), /^Title: The Last Bun/);
  await page.getByRole("menuitem", { name: "Another cast" }).click();
  await page.getByText("--seed 1").waitFor();

  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], name));
      return dropped;
    },
    [PLAY, SCENE],
  );
  await page.dispatchEvent("main", "dragenter", { dataTransfer });
  await page.getByText("Drop it to open it").waitFor();
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.getByRole("button", { name: "play-2.fountain" }).first().waitFor();
  assert.deepEqual([studio.read(PLAY), studio.read("play-2.fountain")], ["Ada sits.\n", SCENE]);

  await page.locator(".cm-content").getByText("read it aloud").click();
  await studio.kill();
  await page.getByText("The studio is not answering").first().waitFor();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("Ben waves.");
  await studio.start();
  await eventually(() => assert.equal(studio.read("play-2.fountain"), `${SCENE}Ben waves.`));
  const { staged } = await statusOf(studio);
  await picture(page, ({ revision }) => revision === staged);
});
