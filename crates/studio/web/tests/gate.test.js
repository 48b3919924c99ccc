// Who is let in, and how far the studio reaches.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { projectOf, SOCKET, statusOf } from "./status.js";
import { BINARY, eventually, SCENE, Studio } from "./studio.js";

const ONE_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";
const OUTSIDE = /outside the studio's folder/;

/** The status that a request gets. Unlike `fetch`, this sends any header. */
async function knock({ address: { hostname, port } }, path, headers, method = "POST") {
  const sent = request({ hostname, port, path, method, headers, agent: false }).end();
  const [response] = await Promise.race([once(sent, "response"), once(sent, "upgrade")]);
  response.socket.destroy();
  return response.statusCode;
}

/** Puts a file beside the project's folder, and gives its path. */
function outside(studio, name, contents) {
  mkdirSync(join(studio.home, "elsewhere"), { recursive: true });
  writeFileSync(join(studio.home, "elsewhere", name), contents);
  return join(studio.home, "elsewhere", name);
}

test("every route needs the studio's own name, its own page and its key", async (t) => {
  const studio = await Studio.during(t);
  const protocol = readFileSync(join(import.meta.dirname, "../src/protocol.d.ts"), "utf8");
  const names = protocol.slice(protocol.indexOf("interface Requests")).matchAll(/^ {2}(\w+):/gm);
  const routes = [...[...names].map(([, name]) => name), "Upload", "link"];
  assert.ok(routes.includes("SaveText") && routes.includes("ExamplePicture"));
  const key = { Authorization: `Bearer ${studio.address.searchParams.get("token")}` };
  const strangers = [
    {},
    { Authorization: "Bearer " },
    { Authorization: `Bearer ${"0".repeat(32)}` },
    { ...key, Host: `theatre.example:${studio.address.port}` },
    { ...key, Host: "localhost.theatre.example" },
    { ...key, Origin: "http://theatre.example" },
    { ...key, Origin: `http://${studio.address.hostname}:1` },
    { ...key, Origin: "null" },
  ];
  for (const route of routes) {
    const [more, method] = route === "link" ? [SOCKET, "GET"] : [{}, "POST"];
    for (const headers of strangers) {
      const status = await knock(studio, `/api/${route}`, { ...more, ...headers }, method);
      assert.equal(status, 403, `${route} with ${JSON.stringify(headers)}`);
    }
  }
  assert.equal(await knock(studio, "/api/link?token=wrong", SOCKET, "GET"), 403);
  assert.equal(await knock(studio, `/api/link${studio.address.search}`, SOCKET, "GET"), 101);
  assert.equal(await knock(studio, "/", {}, "GET"), 200);
  assert.equal(await knock(studio, "/", { Host: "theatre.example" }, "GET"), 403);
  for (const path of ["/play.fountain", "/../play.fountain"]) assert.equal(await knock(studio, path, {}, "GET"), 404);
});

test("the address outlasts a kill, is kept from other users, and can be changed", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": SCENE, "other.fountain": SCENE });
  const first = studio.address;
  await studio.ask("OpenFile", { name: "other.fountain" });
  await studio.ask("Reseed", { seed: 7 });
  await studio.kill();
  await studio.start();
  assert.equal(studio.address.href, first.href);
  const { name, seed } = await projectOf(studio);
  assert.deepEqual([name, seed], ["other.fountain", 7]);
  const kept = join(studio.home, "cache/studios");
  const logbook = readdirSync(kept).find((it) => it.endsWith(".json"));
  assert.equal(statSync(join(kept, logbook)).mode & 0o777, 0o600);

  await studio.kill();
  await studio.start(["--new-key", "--seed", "3"]);
  assert.equal(await knock(studio, `/api/link${first.search}`, SOCKET, "GET"), 403);
  const project = await projectOf(studio);
  assert.deepEqual([studio.address.port, project.name, project.seed], [first.port, "play.fountain", 3]);
});

test("no name that the page gives leads out of the folder", async (t) => {
  const studio = await Studio.during(t);
  const secret = outside(studio, "secret.txt", SCENE);
  symlinkSync(secret, join(studio.folder, "link.txt"));
  symlinkSync("../elsewhere/nothing.txt", join(studio.folder, "dangling.txt"));
  symlinkSync("../elsewhere", join(studio.folder, "door"));
  for (const name of [secret, "../elsewhere/secret.txt", "link.txt", "dangling.txt", "door/secret.txt", "door/no"]) {
    await assert.rejects(studio.ask("OpenFile", { name }), OUTSIDE);
    await assert.rejects(studio.ask("AskText", { document: name }), /not open/);
  }
  const listed = await studio.ask("AskFolder");
  assert.deepEqual(
    listed.map(({ name }) => name),
    ["play.fountain"],
  );
  await assert.rejects(studio.ask("NewScript", { name: "../new" }), /that name/);
  await assert.rejects(studio.ask("NewScript", { name: "door/new" }), /that name/);
  assert.equal(await studio.ask("NewScript", { name: "dangling.txt" }), "dangling-2.txt");

  // Nor does a link that is made after its document was opened.
  const { hash } = await studio.ask("AskText", { document: "dangling-2.set.toml" });
  symlinkSync("../elsewhere/set.toml", join(studio.folder, "dangling-2.set.toml"));
  await assert.rejects(studio.ask("SaveText", { document: "dangling-2.set.toml", base: hash, text: "#" }), OUTSIDE);
  assert.deepEqual(readdirSync(join(studio.home, "elsewhere")), ["secret.txt"]);
});

test("no document leads out of the folder, or tells what is there", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": SCENE, "drama/drama.toml": "" });
  const there = outside(studio, "there.wav", "not a sound");
  symlinkSync("../elsewhere", join(studio.folder, "door"));
  const troubleWith = (words) =>
    eventually(async () => {
      const { trouble } = await statusOf(studio);
      assert.ok(trouble?.message.includes(words), JSON.stringify(trouble));
      return trouble.message;
    });
  for (const file of [there, "../elsewhere/absent.wav", "door/there.wav", "door/gone.wav"]) {
    studio.write("play.set.toml", `[[recording]]\nwords = "Has the post come?"\nfile = "${file}"\n`);
    assert.match(await troubleWith(file), OUTSIDE);
  }
  const sketch = outside(studio, "sketch.png", "not a picture");
  symlinkSync("../elsewhere/none.png", join(studio.folder, "dangling.png"));
  const pins = [
    [sketch, "Has the post"],
    ["../elsewhere/absent.png", "Only this"],
    ["door/sketch.png", "read it aloud"],
  ];
  studio.write("play.fountain", `${SCENE}\nINSERT: dangling.png\n`);
  studio.write(
    "play.set.toml",
    pins.map(([file, words]) => `[[pin]]\nwords = "${words}"\nshot = "INSERT: ${file}"\n`).join(""),
  );
  await eventually(async () => {
    const told = JSON.stringify(await studio.ask("AskRemarks"));
    for (const [file] of [...pins, ["dangling.png"]])
      assert.ok(told.includes(`${file}: it is outside the studio's`), told);
  });

  outside(studio, "drama.toml", "");
  symlinkSync("../../elsewhere/drama.toml", join(studio.folder, "drama/more.toml"));
  await studio.ask("OpenFile", { name: "drama" });
  assert.match(await troubleWith("more.toml"), OUTSIDE);
  await assert.rejects(studio.ask("OpenFile", { name: "door" }), OUTSIDE);

  outside(studio, "vase.glb", "not a model");
  studio.write("library/things.toml", '[thing.vase]\nclass = "prop"\nsize = [0, 0, 0.4]\nmodel = "models/vase.glb"\n');
  symlinkSync("../../elsewhere", join(studio.folder, "library/models"));
  assert.match(await troubleWith("vase.glb"), OUTSIDE);
});

test("a saved performance does not show a picture from outside the folder", async (t) => {
  const studio = await Studio.during(t, { "play.fountain": SCENE }, []);
  outside(studio, "play.fountain", `${SCENE}\nINSERT: sketch.png\n`);
  outside(studio, "sketch.png", Buffer.from(ONE_PIXEL, "base64"));
  execFileSync(BINARY, ["export", "../elsewhere/play.fountain", "-o", "saved.json"], {
    cwd: studio.folder,
    stdio: "pipe",
  });
  await studio.ask("OpenFile", { name: "saved.json" });
  await eventually(async () => assert.match(JSON.stringify(await studio.ask("AskRemarks")), OUTSIDE));
});

test("a set file that the command line names may be anywhere, and goes only with its script", async (t) => {
  const files = { "play.fountain": SCENE, "other.fountain": SCENE };
  const studio = await Studio.during(t, files, ["play.fountain", "--set", "../room.toml"]);
  const setFile = async () => (await projectOf(studio)).documents.find(({ kind }) => kind === "set");
  const { name, hash } = await setFile();
  await studio.ask("SaveText", { document: name, base: hash, text: "# The study.\n" });
  assert.ok(existsSync(join(studio.home, "room.toml")));
  await studio.ask("OpenFile", { name: "other.fountain" });
  assert.equal((await setFile()).name, "other.set.toml");
  await studio.ask("OpenFile", { name: "play.fountain" });
  assert.equal((await setFile()).name, name);
});
