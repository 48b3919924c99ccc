import assert from "node:assert/strict";
import test from "node:test";
import { eventually, picture, SCENE, Studio } from "./studio.js";

const PLAY = "play.fountain";
const editorOf = (page) => page.getByRole("textbox", { name: "Script", exact: true });
const holds = (studio, pattern, name = PLAY) => eventually(() => assert.match(studio.read(name), pattern));

test("a scene is written from a blank page, mended, undone, and found again after a reload", async (t) => {
  const studio = await Studio.during(t, { [PLAY]: "" });
  const page = await studio.visit();
  const [editor, { keyboard }] = [editorOf(page), page];
  await page.getByText("Write a scene, and it is played as you type.").waitFor();
  const complete = async (typed, offered) => {
    await keyboard.type(typed);
    await page.getByRole("option").first().filter({ hasText: offered }).waitFor();
    await keyboard.press("Tab");
  };

  await editor.click();
  await complete("INT. kitc", "KITCHEN");
  await keyboard.insertText(" - DAY\n\nMargot comes in.\n\nMARGOT\nIs anyone at home?\n\n");
  await page.locator(".line-cue", { hasText: "MARGOT" }).waitFor();
  await complete("Mar", "Margot");
  await complete(" knee", /kneels.*a posture/);
  await keyboard.type(".");
  await holds(studio, /^INT\. KITCHEN - DAY\n\nMargot comes in\.\n\nMARGOT\nIs anyone at home\?\n\nMargot kneels\.$/);
  await picture(page, (frame) => frame.time > 2);

  await page.locator(".words-action", { hasText: "kneels" }).hover();
  await page.getByLabel("How this sentence is read").getByText("MARGOT kneel").waitFor();

  await keyboard.insertText("\n\nMargott stands.\n\nShe shurgs.");
  await page.locator(".cm-lintRange", { hasText: "Margott" }).waitFor();
  await page.getByRole("button", { name: "Change to “Margot”" }).click();
  await editor.getByText("Margott").waitFor({ state: "detached" });
  await page.locator(".words-action", { hasText: "stands" }).waitFor();
  await page.getByRole("button", { name: "Change to “shrugs”" }).click();
  await holds(studio, /Margot stands\.\n\nShe shrugs\.$/);
  await page.getByText("Nothing needs mending").waitFor();

  await keyboard.press("Control+z");
  await holds(studio, /shurgs\.$/);
  await editor.getByText("shurgs").waitFor();
  await keyboard.press("Control+Shift+z");
  await editor.getByText("shrugs").waitFor();

  // The cursor is still where the word was mended.
  await page.reload();
  await page.locator(".words-action", { hasText: "shrugs" }).waitFor();
  await keyboard.insertText(" sadly");
  await holds(studio, /She shrugs sadly\.$/);

  // Typing that cannot be saved is kept, through a change to the file elsewhere and through a reload.
  const withoutSaving = async (words, meanwhile) => {
    await page.route("**/api/SaveText", (route) => route.abort());
    await keyboard.insertText(words);
    await meanwhile();
    await page.unrouteAll();
  };
  await withoutSaving(" and sighs", async () => {
    studio.write(PLAY, studio.read(PLAY).replace("DAY", "NIGHT"));
    await editor.getByText("NIGHT").waitFor();
  });
  await holds(studio, /NIGHT[^]*She shrugs sadly and sighs\.$/);
  page.on("dialog", (dialog) => dialog.accept());
  await withoutSaving(" twice", async () => {
    await page.goto("about:blank");
    studio.write(PLAY, studio.read(PLAY).replace("anyone", "nobody"));
  });
  await page.goto(`${studio.address}`);
  await holds(studio, /nobody[^]*She shrugs sadly and sighs twice\.$/);
});

test("markup in a script is only ever text, and pins and lines lead where they should", async (t) => {
  const html = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`;
  const script = `Title: ${html}\n\nINT. ${html} - DAY\n\nAda frobnicates ${html}\n\n@<B>BEN</B>\nHello ${html}\n\nADA\nGood day to you.\n`;
  const set = `# ${html}\n[[pin]]\nwho = "ADA"\nwords = "Good day to you"\nat = [1, 1]\n\n[[character]]\nname = '${html}'\n`;
  const studio = await Studio.during(t, { [PLAY]: script, "play.set.toml": set });
  const page = await studio.visit();
  const showsOnlyText = async (place) => {
    await place.getByText("<img src=x", { exact: false }).first().waitFor();
    assert.equal(await page.locator("img[src=x], body script").count(), 0);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  };
  const notes = page.getByRole("region", { name: "Notes" });
  await showsOnlyText(editorOf(page));
  await showsOnlyText(notes);
  await editorOf(page)
    .getByText("frobnicates")
    .first()
    .click({ position: { x: 8, y: 8 } });
  await page.keyboard.press("Control+i");
  await showsOnlyText(page.getByLabel("How this sentence is read"));
  await notes.getByRole("button", { name: "Scenes" }).click();
  await showsOnlyText(notes);

  await page.getByTitle("Pinned: ADA").click();
  await page.locator(".cm-activeLine", { hasText: "Good day to you" }).waitFor();
  await showsOnlyText(page.getByRole("textbox", { name: "Set file" }));

  await page.getByRole("link", { name: "Watch" }).click();
  const reader = page.getByLabel("The words of the play");
  await showsOnlyText(reader);
  await reader.getByText("Good day to you.").click();
  await reader.locator(".line-lit", { hasText: "Good day to you." }).waitFor();
});

test("words are marked where they stand, and only in the lines that are asked for", async (t) => {
  const script = SCENE.replace("Ben crosses", "CLOSE ON the letter. 🎭 Ben crosses");
  const studio = await Studio.during(t, { [PLAY]: script });
  const quote = ({ from, to }) => script.split("\n")[from.line - 1].slice(from.column, to.column);
  const { marks } = await studio.ask("AskMarkup", { from: 8, to: 8 });
  const marked = (kind) => marks.filter((it) => it.kind === kind).map((it) => quote(it.words));
  assert.deepEqual(["camera", "person", "action", "thing", "speech"].map(marked), [
    ["CLOSE ON the letter"],
    ["Ben"],
    ["crosses", "picks"],
    ["table", "letter"],
    [],
  ]);
  const { deeds } = await studio.ask("AskSentence", { caret: { line: 8, column: 30 } });
  assert.deepEqual(
    deeds.map(({ who, action, target }) => `${who} ${action} ${target}`),
    ["BEN cross → the table", "BEN take the letter"],
  );
  assert.equal(await studio.ask("AskSentence", { caret: { line: 6, column: 3 } }), null);
  const respelling = { document: PLAY, offset: script.indexOf("crosses"), wrong: "crosses", right: "runs" };
  await studio.ask("Respell", respelling);
  assert.match(studio.read(PLAY), /🎭 Ben runs to/);
  await assert.rejects(studio.ask("Respell", respelling), /no longer there/);
  assert.deepEqual((await studio.ask("AskMarkup", { from: 4294967295, to: 0 })).marks, []);
});
