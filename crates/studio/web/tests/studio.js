// What the tests share: a folder of files, the real binary serving it, and a real browser on its page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../../../..");
export const BINARY =
  process.env.FOOTLIGHTS ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/footlights");
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true };
/** Long enough for a debug build on a busy machine. Nothing that passes waits for it. */
const PATIENCE = Number(process.env.FOOTLIGHTS_PATIENCE ?? 90_000);

export const SCENE = `INT. STUDY - DAY

Ada and Ben are in the room. There is a letter on the table.

ADA
Has the post come?

Ben crosses to the table and picks up the letter.

BEN
Only this, and it is not for you.

Ada sits on the sofa.

ADA
Then you had better read it aloud.
`;

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const usual = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  const executablePath = process.env.CHROMIUM ?? usual.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on the PATH: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Tries `check` until it stops throwing, and gives its result. */
export async function eventually(check, isHopeless = () => false) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline || isHopeless()) throw error;
    }
  }
}

export class Studio {
  command = "studio";

  /** Serves a new folder of `files`, by their names. By default it opens the first. */
  static async open(files = { "play.fountain": SCENE }, args = Object.keys(files).slice(0, 1)) {
    const studio = Object.assign(new this(), { home: mkdtempSync(join(tmpdir(), "footlights-")), args, errors: [] });
    studio.folder = join(studio.home, "project");
    mkdirSync(studio.folder);
    for (const [name, contents] of Object.entries(files)) studio.write(name, contents);
    await studio.start(["--port", "0"]);
    return studio;
  }

  /** The same, for as long as a test lasts. It fails if the page throws. */
  static async during(test, ...how) {
    const studio = await this.open(...how);
    test.after(async () => (await studio.close(), assert.deepEqual(studio.errors, [])));
    return studio;
  }

  async start(more = []) {
    const env = { ...process.env, FOOTLIGHTS_CACHE: join(this.home, "cache"), HF_HUB_OFFLINE: "1" };
    this.server = spawn(BINARY, [this.command, ...this.args, ...more], { cwd: this.folder, env, stdio: "pipe" });
    const printed = { out: "", said: "", isOver: false };
    this.server.stdout.on("data", (text) => (printed.out += text));
    this.server.stderr.on(
      "data",
      (text) => ((printed.said += text), /panicked/.test(text) && this.errors.push(`${text}`)),
    );
    this.server.on("close", () => (printed.isOver = true));
    await this.greet(printed);
  }

  async greet(printed) {
    await eventually(
      () => assert.match(printed.out, /\n/, printed.said),
      () => printed.isOver,
    );
    this.address = new URL(printed.out.trim());
  }

  async kill() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  async close() {
    await this.browser?.close();
    await this.kill();
    rmSync(this.home, { recursive: true, force: true });
  }

  async blankPage(device) {
    this.browser ??= await launch();
    const page = await (await this.browser.newContext(device)).newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    return page;
  }

  /** A page on one of the views. */
  async visit(view = "write", device = LAPTOP) {
    const page = await this.blankPage(device);
    await page.addInitScript(() => addEventListener("frame", ({ detail }) => (window.lastFrame = detail)));
    await page.goto(`${this.address}#${view}`);
    return page;
  }

  /** Makes a request as the page would, and throws if it is refused. */
  async ask(name, request = {}) {
    const headers = { Authorization: `Bearer ${this.address.searchParams.get("token")}` };
    const body = JSON.stringify(request);
    const response = await fetch(new URL(`/api/${name}`, this.address), { method: "POST", headers, body });
    const reply = await response.json();
    if (!response.ok) throw Object.assign(new Error(reply.message), { status: response.status });
    return reply;
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  write(name, contents) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), contents);
  }
}

/** Waits for a frame that is not a makeshift and passes `test`, and gives its label. */
export function picture(page, test = () => true) {
  return eventually(async () => {
    const frame = await page.evaluate(() => window.lastFrame);
    assert.ok(frame && !frame.isMakeshift && test(frame), `the last frame was ${JSON.stringify(frame)}`);
    return frame;
  });
}
