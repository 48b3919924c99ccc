// The Map view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { example, Host } from "./host.js";

test("a drama is explored, and its report is shown", async (t) => {
  const host = await Host.during(t, example("toothache"), ["toothache"]);
  const page = await host.visit("map");
  await page.getByLabel("Who plays").selectOption({ label: "A search for…" });
  await page.getByLabel("Runs").selectOption({ label: "50 runs" });
  await page.getByLabel("Condition").fill("nonsense");
  await page.getByRole("button", { name: "Explore" }).click();
  await page.getByRole("alert").getByText("is no condition").waitFor();

  await page.getByLabel("Condition").fill("Quits");
  await page.getByRole("button", { name: "Explore" }).click();
  const report = page.frameLocator("iframe");
  await report.getByRole("heading", { name: "The clusters" }).waitFor({ timeout: 180_000 });
  assert.match(await report.locator(".facts").textContent(), /^50 stories/);
  assert.ok(await report.locator(".strip img").evaluateAll((all) => all.length > 0 && all[0].naturalWidth > 0));
});
