// Loads one server with rooms of two players, on loopback, and measures what each player waits for.
//
//   FOOTLIGHTS=target/release/footlights node crates/studio/web/bench/rooms.js [ROOMS] [SECONDS]
//
// Each player takes one of their offers every ten seconds, and fetches every panel when it is due, with its movement,
// as the page does. A room whose story ends is replaced by a new one.

import { readFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { example, Host, Player } from "../tests/host.js";
import { chance, report } from "./figures.js";

const [rooms = 40, seconds = 300] = process.argv.slice(2).map(Number);
const BETWEEN_MOVES = 10_000;

const host = await Host.open(example("toothache"), ["toothache", "--rooms", `${rooms * 2 + 1}`]);
const agent = new Agent({ keepAlive: true });
const times = { answer: [], own: [], other: [] };
const counts = { made: 0, refused: 0, "with no offer": 0, "with no panel": 0, stories: 0, panels: 0, moving: 0 };
const [memory, start] = [[], performance.now()];
const isOn = () => performance.now() < start + seconds * 1000;
try {
  await Promise.all([watchMemory(), ...Array.from({ length: rooms }, (_, index) => keepRoom(index))]);
  const ticks = readFileSync(`/proc/${host.server.pid}/stat`, "utf8").split(" ").slice(13, 15);
  report("an action is acknowledged", times.answer, 0.99);
  report("its panel has arrived", times.own, 0.99);
  report("any other panel has arrived, from when it is due", times.other, 0.99);
  console.log(counts, `\n${((Number(ticks[0]) + Number(ticks[1])) / 100 / seconds).toFixed(2)} cores in use`);
  console.log(`resident megabytes, every half minute: ${memory.join(", ")}`);
} finally {
  await host.close();
  agent.destroy();
}

async function watchMemory() {
  while (isOn()) {
    await sleep(Math.min(30, seconds / 4) * 1000);
    memory.push(Math.round(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${host.server.pid}/status`, "utf8"))[1] / 1024));
  }
}

async function keepRoom(index) {
  await sleep((index / rooms) * BETWEEN_MOVES);
  while (isOn()) {
    const { links } = await host.ask("OpenRoom", { scene: 0, seed: counts.stories++ });
    const players = await Promise.all(links.slice(0, 2).map(({ address }) => Player.at(address)));
    await players[0].make({ kind: "begin" });
    await Promise.all(players.map(play));
    players.forEach((player) => player.socket.close());
  }
}

async function play(player) {
  let [moved, viewed, fetched] = [undefined, 0, 0];
  const isPlaying = () => isOn() && player.view.phase !== "over";
  const now = () => player.view.time + (player.view.rate * (performance.now() - viewed)) / 1000;
  function fetchWhatIsDue() {
    const own = player.leaves.findLastIndex((leaf) => leaf.isOwn);
    for (; fetched < player.leaves.length && (fetched <= own || player.leaves[fetched].time <= now()); fetched++) {
      const isAwaited = fetched === own && moved;
      void fetchPanel(player, player.leaves[fetched], isAwaited || performance.now(), isAwaited ? "own" : "other");
      if (isAwaited) moved = undefined;
    }
  }
  player.heard = undefined;
  player.onNews = ({ kind }) => (kind === "view" && (viewed = performance.now()), fetchWhatIsDue());
  const timer = setInterval(fetchWhatIsDue, 250);
  player.read();
  for (let due = performance.now() + chance() * BETWEEN_MOVES; isPlaying(); due += BETWEEN_MOVES) {
    await sleep(due - performance.now());
    // They act as soon after as they can: the story may be out of their hands, or the other may owe an answer.
    while (isPlaying() && player.view.situation.offers.length === 0 && performance.now() < due + 9000) await sleep(200);
    if (!isPlaying()) break;
    const { offers } = player.view.situation;
    if (moved) counts["with no panel"]++;
    moved = undefined;
    if (offers.length === 0) {
      counts["with no offer"]++;
      continue;
    }
    const sent = (moved = performance.now());
    const refusal = await player.make({ kind: "choose", id: offers[Math.floor(chance() * offers.length)].id });
    times.answer.push(performance.now() - sent);
    counts[refusal ? "refused" : "made"]++;
    if (refusal) moved = undefined;
  }
  clearInterval(timer);
}

async function fetchPanel(player, { picture }, since, sort) {
  const status = (path) =>
    new Promise((done) => {
      const read = (response) => response.resume().on("end", () => done(response.statusCode));
      get(`${player.link}/${path}`, { agent }, read).on("error", () => done(0));
    });
  if (picture) {
    const [still, moving] = [status(picture), status(`${picture}/moving`)];
    void moving.then((code) => code === 200 && counts.moving++);
    const code = await still;
    if (code !== 200 && isOn()) throw new Error(`a panel was answered with ${code}`);
    counts.panels++;
  }
  times[sort].push(performance.now() - since);
}
