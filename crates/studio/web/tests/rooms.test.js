// Rooms, from their sockets: what is kept, who is let in, and who is told what.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { Host, Player } from "./host.js";
import { BINARY, eventually, ROOT, SCENE } from "./studio.js";

const DRAMA = `format = 1
title = "The Key"
control = "full"
score = 100
limit = 3000
role.ada = { looks = "a woman", at = "hall" }
role.ben = { looks = "a man", at = "hall" }
role.cora = { looks = "a woman", at = "hall" }
place.hall = { heading = "INT. HALL - DAY", setting = "There is a bench." }
thing.key.holder = "ada"
facts.left = false
rule.echo = { on = "boast", as = "witness", for = ["cora"], do = ["yawn"] }
ending.gone = { title = "She has gone", when = "left", script = "Ada exits." }

[action]
boast = { label = "Boast", to = ["ben"], cost = 1, then = 'me.think("Nobody knows about the herring.")', script = "{me}: I am rich.\\n{me}: (aside) In kippers." }
whisper = { label = "Whisper", to = ["cora"], reach = "secret", script = "{me}: The word is marzipan." }
give = { label = "Give {other} the key", to = ["ben"], thing = "key", when = 'me.has("key")', script = "{me} gives the key to {other}." }
depart = { label = "Leave for good", then = "left = true", script = "{me}: Goodbye." }
yawn = { script = "{me}: How dull." }
`;
const open = (t, ...more) => Host.during(t, { "key/drama.toml": DRAMA }, ["key", "--store", "games", ...more]);

async function seated(host, ...roles) {
  const players = await Promise.all(roles.map((role) => Player.at(host.links[role] ?? host.gallery)));
  assert.equal(await players[0].make({ kind: "begin" }), undefined);
  players.forEach((player) => player.read());
  return players;
}

async function choose(player, label) {
  assert.equal(await player.make({ kind: "choose", id: (await player.offer(label)).id }), undefined);
}

const comic = (player) => player.leaves.map((leaf) => leaf.text).join("\n");
const reads = (player, words) => eventually(() => assert.match(comic(player), words));

async function knock(address, headers = {}) {
  const sent = request(address, { headers, agent: false }).end();
  const [response] = await once(sent, "response");
  response.socket.destroy();
  return response.statusCode;
}

test("after a kill, every room goes on with each action that it had acknowledged", async (t) => {
  const host = await open(t);
  const second = await host.ask("OpenRoom", { scene: 0 });
  const links = [host.links.Ada, second.links[0].address];
  const said = [[], []];
  for (let round = 0; round < 3; round++) {
    const players = await Promise.all(links.map((link) => Player.at(link)));
    const talking = players.map(async (player, room) => {
      await player.make({ kind: "begin" });
      for (let line = 0; ; line++) {
        const words = `Line ${line} of round ${round} in room ${room}.`;
        const refusal = await player.make({ kind: "say", words });
        if (refusal === "the socket was closed") return;
        if (refusal) await new Promise((done) => setTimeout(done, 100));
        else said[room].push(words);
      }
    });
    const enough = said.map((lines) => lines.length + 2);
    await eventually(() => assert.ok(said.every((lines, room) => lines.length >= enough[room])));
    await host.kill();
    await Promise.all(talking);
    await host.start();
    assert.match(host.said, /room 2 goes on from where it was/);
  }
  for (const [room, link] of links.entries()) {
    const player = await Player.at(link);
    player.read();
    await reads(player, new RegExp(said[room].join("[^]*")));
    assert.equal((await player.fetch(player.leaves.at(-1).picture)).status, 200);
  }
  assert.equal(statSync(join(host.folder, "games")).mode & 0o077, 0);
});

test("a store of the first format opens, with its game", async (t) => {
  const host = await open(t);
  await host.kill();
  copyFileSync(join(ROOT, "crates/cli/tests/stored/rooms-1.sqlite"), join(host.folder, "first"));
  host.args = ["key", "--store", "first"];
  await host.start();
  const ada = await Player.at(host.links.Ada);
  ada.read();
  await reads(ada, /I am rich[^]*Kept for good/);
  assert.equal(ada.view.situation.score, 99);
});

test("nobody is sent another's thoughts, asides or secrets", async (t) => {
  const host = await open(t);
  const [ada, ben, gallery] = await seated(host, "Ada", "Ben", "spectators");
  await choose(ada, /Boast/);
  await choose(ada, /Whisper/);
  await choose(ada, /Leave/);
  await eventually(() => assert.equal(ben.view.phase, "over"));
  await reads(ada, /kippers[^]*marzipan[^]*Goodbye/);
  assert.match(ada.heard.join(), /herring/);
  const story = async (player) => {
    await player.make({ kind: "order", souvenir: "story" });
    await eventually(() => assert.ok(player.view.souvenirs[1].file));
    return (await player.fetch(player.view.souvenirs[1].file)).text();
  };
  assert.equal((await ben.fetch("souvenir/story.txt")).status, 404);
  assert.match(await story(ada), /herring/);
  for (const other of [ben, gallery]) {
    await reads(other, /I am rich[^]*Goodbye/);
    const told = await story(other);
    assert.match(told, /rich/);
    assert.doesNotMatch(other.heard.join() + told, /herring|kippers|marzipan/);
    const own = ada.leaves.find((leaf) => /marzipan/.test(leaf.text)).picture;
    assert.deepEqual([(await ada.fetch(own)).status, (await other.fetch(own)).status], [200, 404]);
  }
});

test("a link opens its own role, and nothing else", async (t) => {
  const host = await open(t, "--public-url", "https://play.example", "--rooms", "1");
  const here = (link) => link.replace("https://play.example", host.address.origin);
  assert.match(host.links.Ada, /^https:\/\/play\.example\/room\/[0-9a-f]{32}$/);
  host.links = Object.fromEntries(Object.entries(host.links).map(([role, link]) => [role, here(link)]));
  host.gallery = here(host.gallery);
  const [ada, ben, gallery] = await seated(host, "Ada", "Ben", "spectators");

  const wrong = `${host.address.origin}/room/${"0".repeat(32)}`;
  for (const path of ["", "/link", "/live?width=320", "/person/0/-", "/souvenir/story.txt"]) {
    assert.equal(await knock(wrong + path), 404);
  }
  const key = host.links.Ada.slice(-32);
  for (const route of ["AskRooms", "AskMinds", "AskText", "SaveText", "Conduct"]) {
    const response = await fetch(`${host.address.origin}/api/${route}?token=${key}`, { method: "POST", body: "{}" });
    assert.equal(response.status, 403);
  }
  assert.equal((await ada.fetch("..%2F..%2Fdrama.toml")).status, 404);
  const byProxy = { Host: "play.example", Origin: "https://play.example" };
  assert.equal(await knock(host.links.Ada, byProxy), 200);
  assert.equal(await knock(host.links.Ada, { ...byProxy, Origin: "https://other.example" }), 403);
  assert.equal(await knock(host.links.Ada, { Host: "other.example" }), 403);
  assert.equal(await knock(`${host.address.origin}/api/link${host.address.search}`, byProxy), 403);

  const gift = await ada.offer(/Give/);
  assert.equal(await ben.make({ kind: "choose", id: gift.id }), "that is not on offer now");
  assert.equal(await gallery.make({ kind: "say", words: "Boo" }), "a spectator can only watch");
  assert.match(await ben.make({ kind: "speed", speed: 0 }), /only the host/);
  assert.equal(await ben.make({ kind: "say", words: "I am Ada", role: 0 }), "the socket was closed");

  await assert.rejects(host.ask("OpenRoom", { scene: 0 }), /up to 1 rooms/);
  await host.ask("CloseRoom", { room: 1 });
  await ada.closed;
  assert.equal(await knock(host.links.Ada), 404);
});

test("a page that floods, sends too much or never reads harms only itself", async (t) => {
  const host = await open(t);
  const [ada, ben, cora] = await seated(host, "Ada", "Ben", "Cora");
  cora.socket.pause();
  assert.match(await ada.make({ kind: "say", words: "a".repeat(501) }), /up to 500 characters/);
  const flood = (length) => Promise.all(Array.from({ length }, () => ben.make({ kind: "speed", speed: 1 })));
  await eventually(async () => assert.ok((await flood(50)).includes("there may be up to 20 messages a second")));
  await eventually(async () => assert.equal((await flood(400)).at(-1), "the socket was closed"));
  const statuses = [];
  await eventually(async () => {
    const asked = Array.from({ length: 200 }, async () => (await cora.fetch("person/0/-")).status);
    statuses.push(...(await Promise.all(asked)));
    assert.ok(statuses.includes(429));
  });
  assert.equal((await ada.fetch("person/0/-")).status, 200);

  const more = await Promise.all([1, 2, 3].map(() => Player.at(host.links.Ada)));
  await assert.rejects(Player.at(host.links.Ada), /429/);
  assert.equal(await more[0].make({ kind: "say", words: "a".repeat(70_000) }), "the socket was closed");
  await choose(ada, /Boast/);
  await reads(ada, /I am rich/);
  cora.socket.terminate();
});

test("typed English is a choice, some business, or asked about", async (t) => {
  const host = await open(t);
  const [ada] = await seated(host, "Ada");
  await ada.offer(/Give/);
  assert.equal(await ada.make({ kind: "try", words: "sit on the bench" }), undefined);
  assert.match(await ada.make({ kind: "try", words: "ride the elephant" }), /cannot be done/);
  assert.equal(await ada.make({ kind: "try", words: "hand Ben the key" }), undefined);
  await reads(ada, /bench[^]*key/);
  assert.equal(await ada.make({ kind: "express", emotion: "anger" }), undefined);
  await eventually(() => assert.equal(ada.view.situation.emotions[0][0], "anger"));
});

test("the author switches rules, asks why, rewinds, and rewrites the drama under a game", async (t) => {
  const host = await open(t);
  const [ada] = await seated(host, "Ada");
  const conduct = (command) => host.ask("Conduct", { room: 1, command });
  const yawns = async () => (await host.ask("AskMinds", { room: 1 })).history.filter((it) => it.about === "yawn");
  await choose(ada, /Boast/);
  await choose(ada, /Whisper/);
  const [yawn] = await yawns();
  const { chain } = await host.ask("AskReasons", { room: 1, decision: yawn.index });
  assert.deepEqual(
    chain.map((it) => it.about),
    ["yawn", "echo", "boast"],
  );

  await conduct({ kind: "switch", role: 2, rule: "echo", on: false });
  await choose(ada, /Boast/);
  await choose(ada, /Whisper/);
  assert.equal((await yawns()).length, 1);

  host.write("key/drama.toml", DRAMA.replace("cost = 1,", "cost = nonsense,"));
  await eventually(() => assert.rejects(host.ask("OpenRoom", { scene: 0 })));
  host.write("key/drama.toml", DRAMA.replace("I am rich", "I am loaded"));
  await ada.closed;
  const back = await Player.at(host.links.Ada);
  back.read();
  await reads(back, /I am loaded[^]*How dull[^]*marzipan[^]*I am loaded/);

  await conduct({ kind: "rewind", time: yawn.time - 0.05 });
  assert.deepEqual(await yawns(), []);
  await conduct({ kind: "step" });
  assert.equal((await yawns()).length, 1);
  await host.kill();
  await host.start();
  const { score, minds } = await host.ask("AskMinds", { room: 1 });
  assert.deepEqual([score, minds[2].rules[0][1]], [99, true]);
});

test("a script is read by a cast, with understudies for the rest, and outlasts a kill", async (t) => {
  const host = await Host.during(t, { "play.fountain": SCENE });
  const take = async (player, words) => {
    const { id } = await eventually(
      () => player.view.situation.offers.find((it) => it.about.length === 0) ?? assert.fail(),
    );
    assert.match(player.view.situation.script.find((line) => line.isNext).words, words);
    assert.equal(await player.make({ kind: "choose", id }), undefined);
    await eventually(() => assert.ok(player.view.situation.offers.every((it) => it.id !== id)));
  };
  const [ada] = await seated(host, "ADA");
  await ada.make({ kind: "speed", speed: 8 });
  await take(ada, /Has the post come/);
  await take(ada, /sits on the sofa/);
  await host.kill();
  await host.start();
  const back = await Player.at(host.links.ADA);
  await back.make({ kind: "speed", speed: 8 });
  await take(back, /read it aloud/);
  await eventually(() => assert.equal(back.view.phase, "over"));
  await back.make({ kind: "order", souvenir: "film" });
  await eventually(() => assert.ok(back.view.souvenirs[2].file, back.view.souvenirs[2].failure ?? "not yet"));
  host.write("film.mp4", Buffer.from(await (await back.fetch(back.view.souvenirs[2].file)).arrayBuffer()));
  const streams = execFileSync("ffprobe", ["-v", "error", "-show_streams", join(host.folder, "film.mp4")]);
  assert.match(`${streams}`, /h264[^]*aac/);
});

test("what cannot be hosted is refused, by name", async (t) => {
  const host = await open(t);
  const refusal = (...args) => {
    const env = { ...process.env, FOOTLIGHTS_CACHE: join(host.home, "cache") };
    const { status, stderr } = spawnSync(BINARY, ["host", ...args], { cwd: host.folder, env, timeout: 60_000 });
    assert.equal(status, 1, `${stderr}`);
    return `${stderr}`;
  };
  host.write("bad/drama.toml", DRAMA.replace('["yawn"]', '["sneeze"]'));
  host.write("notes.txt", SCENE);
  assert.match(refusal("key", "--store", "games"), /games: another Footlights is using it/);
  assert.match(refusal("key", "--store", "notes.txt"), /notes.txt: it is not a store of rooms/);
  assert.equal(host.read("notes.txt"), SCENE);
  assert.match(refusal("bad"), /drama.toml:12: .*sneeze/);
  assert.match(refusal("missing.fountain"), /no such file/);
  assert.match(refusal("key", "--public-url", "play.example/x"), /not the address of a site/);
});
