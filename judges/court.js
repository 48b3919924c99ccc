// What the judges share: the folder of evidence that `judges/run` has made, and a browser.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @param {string} name */
export function exhibit(name) {
  const folder = process.env["EVIDENCE"];
  if (!folder) throw new Error("run this from judges/run");
  return join(folder, name);
}

export function launch() {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  const usual = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  const executablePath = process.env["CHROMIUM"] ?? usual.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on the PATH: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
}

/**
 * A page in which `viewer.js` has loaded a model. Its files come from the disk, and no request leaves the browser.
 * @param {import("playwright-core").Browser} browser
 * @param {string} model
 */
export async function view(browser, model) {
  const page = await browser.newPage();
  const imports = {
    three: "/node_modules/three/build/three.module.js",
    "three/addons/": "/node_modules/three/examples/jsm/",
  };
  const body = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  await page.route("http://localhost/**", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/") return route.fulfill({ contentType: "text/html", body });
    return route.fulfill({ path: pathname === "/model.glb" ? model : join(import.meta.dirname, pathname) });
  });
  await page.goto("http://localhost/");
  return page.evaluateHandle(async () => (await import("./viewer.js")).open("/model.glb"));
}
