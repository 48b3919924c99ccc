// What the tests of rooms share: the real binary hosting a copy of an example, and a player with no browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { eventually, LAPTOP, ROOT, Studio } from "./studio.js";

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export function example(name) {
  const folder = join(ROOT, "examples", name);
  return Object.fromEntries(readdirSync(folder).map((file) => [`${name}/${file}`, readFileSync(join(folder, file))]));
}

export class Host extends Studio {
  command = "host";

  /** Its links are in `links`, by role, and the spectators' is `gallery`. */
  async greet(printed) {
    await eventually(
      () => assert.match(printed.said, /Your own page/),
      () => printed.isOver,
    );
    await eventually(() => assert.match(printed.out, /\n$/));
    const lines = printed.out.trim().split("\n");
    this.links = Object.fromEntries(lines.map((line) => /^(.+) (\S+)$/.exec(line).slice(1)));
    this.gallery = /watch at (\S+)/.exec(printed.said)[1];
    this.address = new URL(/debugger, is ([^#\s]+)/.exec(printed.said)[1]);
    this.said = printed.said;
  }

  async sit(role, device = LAPTOP) {
    const page = await this.blankPage(device);
    await page.goto(this.links[role] ?? this.gallery);
    return page;
  }
}

export class Player {
  /** All that it has been sent, as text. */
  heard = [];
  leaves = [];
  #answers = new Map();
  #tickets = 0;

  static async at(link, options = {}) {
    const player = Object.assign(new Player(), { link });
    player.socket = new WebSocket(`${link.replace("http", "ws")}/link`, options);
    player.closed = new Promise((done) => player.socket.on("close", done));
    player.socket.on("message", (text) => player.#hear(`${text}`));
    await once(player.socket, "message");
    player.socket.on("error", () => {});
    await eventually(() => assert.ok(player.view));
    return player;
  }

  /** Gives the reason, if the move is refused. */
  make(wanted) {
    this.socket.send(JSON.stringify({ kind: "move", ticket: ++this.#tickets, wanted }));
    return Promise.race([
      new Promise((done) => this.#answers.set(this.#tickets, done)),
      this.closed.then(() => "the socket was closed"),
    ]);
  }

  read() {
    this.socket.send(JSON.stringify({ kind: "read", wanted: true }));
  }

  fetch(path) {
    return fetch(`${this.link}/${path}`);
  }

  /** Lets turns go until there is an offer with such a label, and gives that. */
  offer(label) {
    return eventually(async () => {
      const found = this.view.situation.offers.find((it) => label.test(it.label));
      if (!found) await this.make({ kind: "go-on" });
      assert.ok(found, `${label} is not among ${this.view.situation.offers.map((it) => it.label)}`);
      return found;
    });
  }

  #hear(text) {
    const news = JSON.parse(text);
    this.heard?.push(text);
    if (news.kind === "view") this.view = news.view;
    if (news.kind === "leaves") this.leaves.splice(news.first, Infinity, ...news.leaves);
    if (news.kind === "answer") this.#answers.get(news.ticket)(news.rebuff?.message);
    if (news.kind === "answer") this.#answers.delete(news.ticket);
    this.onNews?.(news);
  }
}
