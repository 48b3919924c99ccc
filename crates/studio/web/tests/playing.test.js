// The example dramas, played to their ends in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { example, Host, PHONE } from "./host.js";
import { eventually } from "./studio.js";

const MARKUP = '<img src=x onerror="window.isBroken=true"><b>Open wide</b>';
/** What each does when it is offered, which ends with the tooth out and the two quits. */
const WILLING = /Ask her to draw|Offer to treat|Offer the loaf|Take the bargain|goodbye/;

const goals = (page) => page.getByRole("group", { name: "Goals" }).getByRole("button");
const isOver = (page) => page.getByRole("region", { name: "Curtain" }).isVisible();
const panels = (page) => page.locator("figure img").evaluateAll((all) => all.map((it) => it.alt));
/** What was there a moment ago may be gone. */
const press = (button) => button.click({ timeout: 1500 }).catch(() => {});

async function takeATurn(page, wanted) {
  const isAsked = await page.getByText("What is your answer?").isVisible();
  const choice = isAsked ? goals(page) : goals(page).filter({ hasText: wanted });
  const goOn = page.getByRole("button", { name: /Go on|Do nothing/ });
  if ((await choice.count()) > 0) await press(choice.first());
  else if (await goOn.isVisible()) await press(goOn);
  await page.waitForTimeout(120);
}

test("two players finish Toothache with their own pages and thoughts, though one drops out", async (t) => {
  const host = await Host.during(t, example("toothache"), ["toothache", "--seed", "4"]);
  let [edda, jory] = [await host.sit("Edda"), await host.sit("Jory", PHONE)];
  await edda.getByText("A player is here").waitFor();
  await edda.getByRole("button", { name: "Raise the curtain" }).click();
  const isHeld = async () => (await host.ask("AskMinds", { room: 1 })).minds[1].isHeld;
  while ((await goals(edda).count()) === 0) await Promise.all([takeATurn(edda, /^$/), takeATurn(jory, /^$/)]);

  await edda.getByRole("button", { name: "Angry" }).click();
  await edda.getByRole("list", { name: "Your emotions" }).getByText("anger").waitFor();
  await edda.getByRole("button", { name: "Angry" }).click();
  await edda.getByLabel("Say anything").fill(MARKUP);
  await edda.getByLabel("Say anything").press("Enter");
  await eventually(async () => assert.match((await panels(jory)).join(), /<b>Open wide<\/b>/));

  await jory.close();
  await eventually(async () => assert.equal(await isHeld(), false));
  await takeATurn(edda, /^$/);
  jory = await host.sit("Jory", PHONE);
  await eventually(async () => assert.ok((await isHeld()) && /Open wide/.test(await panels(jory))));

  const thoughts = [new Set(), new Set()];
  await eventually(async () => {
    // Patience is for each few turns, and not for the whole story.
    for (let turn = 0; turn < 600 && !(await isOver(edda)); turn++) {
      for (const [index, page] of [edda, jory].entries()) {
        await takeATurn(page, WILLING);
        (await page.locator(".mind ol li").allTextContents()).forEach((it) => thoughts[index].add(it));
      }
    }
    assert.ok(await isOver(jory));
  });
  assert.ok(thoughts.every((own) => own.size > 3));
  assert.deepEqual(
    [...thoughts[0]].filter((it) => thoughts[1].has(it)),
    [],
  );

  await Promise.all([edda, jory].map((page) => page.locator(".the-end").waitFor()));
  const [hers, his] = [await panels(edda), await panels(jory)];
  assert.ok(hers.length > 12 && his.length > 12);
  assert.match(hers.join(), /Wim/);
  assert.notEqual(hers[0], his[0]);
  await eventually(async () =>
    assert.ok(
      await jory
        .locator("figure img")
        .last()
        .evaluate((it) => it.naturalWidth),
    ),
  );
  assert.equal(await jory.evaluate(() => window.isBroken), undefined);

  await edda.getByRole("button", { name: "Make the comic" }).click();
  const [download] = await Promise.all([edda.waitForEvent("download"), edda.getByText("Save the comic").click()]);
  assert.equal(download.suggestedFilename(), "Toothache, Edda, comic.pdf");
  assert.equal(`${readFileSync(await download.path()).subarray(0, 5)}`, "%PDF-");

  const author = await host.visit("map");
  await author.getByLabel("Who plays").selectOption({ label: "The games that people have played" });
  await author.getByRole("button", { name: "Explore" }).click();
  await author.frameLocator("iframe").getByRole("heading", { name: "room-1" }).waitFor();
});

for (const [drama, role, device] of [
  ["first-date", "Wilf", PHONE],
  ["two-dates", "Felix"],
]) {
  test(`a player nudges ${role} to an ending of ${drama}`, async (t) => {
    const host = await Host.during(t, example(drama), [drama, "--seed", "3"]);
    const page = await host.sit(role, device);
    await page.getByRole("button", { name: "Raise the curtain" }).click();
    const [score, places] = [await page.getByLabel("Score").textContent(), new Set()];
    await page.getByLabel("Speed").selectOption({ label: "8×" });
    await page
      .getByRole("meter", { name: /feels about you/ })
      .first()
      .waitFor();
    for (let turn = 0; turn < 600 && !(await isOver(page)); turn++) {
      await takeATurn(page, turn % 8 === 0 ? /./ : /^$/);
      (await page.locator(".town [aria-current=true]").allTextContents()).forEach((it) => places.add(it));
      await page.waitForTimeout(400);
    }
    const { ending } = await host.ask("AskMinds", { room: 1 });
    await page.getByRole("heading", { name: ending }).waitFor();
    assert.notEqual(await page.getByLabel("Score").textContent(), score);
    assert.ok(places.size > 1);

    const author = await host.visit("host");
    await author.getByRole("region", { name: "History" }).getByRole("button", { name: /does/ }).first().click();
    await author.getByRole("button", { name: "Rewind to just before" }).click();
    await page
      .getByText(/Paused/)
      .first()
      .waitFor();
    await author.getByRole("button", { name: "Plots" }).click();
    await eventually(async () => assert.ok(await author.getByAltText(/Plots of/).evaluate((it) => it.naturalWidth)));
  });
}
