// Keeps the script and the film together: the film lights its line, and a line seeks the film.

const film = /** @type {HTMLVideoElement} */ (document.querySelector("video"));
const script = /** @type {HTMLElement} */ (document.querySelector("main"));
const scenes = /** @type {HTMLSelectElement} */ (document.querySelector("select"));
const lines = [...script.querySelectorAll("a")];
const starts = lines.map((line) => Number(line.hash.slice("#t=".length)));

/** Seconds. A film may stop a little short of the time that it is sent to. */
const SLACK = 0.005;
const SKIP = 5;

let current = -1;

/** Several lines may start together, and then the last is lit, unless another of them was asked for. */
function follow() {
  const now = film.currentTime + SLACK;
  const latest = starts.findLastIndex((start) => start <= now);
  if (starts[latest] !== starts[current]) light(latest);
  const scene = [...scenes.options].findLastIndex((option) => Number(option.value) <= now);
  if (scenes.selectedIndex !== Math.max(scene, 0)) scenes.selectedIndex = Math.max(scene, 0);
}

/** @param {number} index */
function light(index) {
  const wasInView = isInView(lines[current]);
  lines[current]?.removeAttribute("aria-current");
  current = index;
  const line = lines[index];
  line?.setAttribute("aria-current", "true");
  // Someone who has scrolled away to read is left in peace until they move the film.
  if (line && (wasInView || film.seeking)) {
    const below = line.getBoundingClientRect().top - script.getBoundingClientRect().top;
    const isFar = Math.abs(below) > script.clientHeight;
    script.scrollTo({ top: script.scrollTop + below - script.clientHeight / 3, behavior: isFar ? "instant" : "auto" });
  }
}

/** @param {Element | undefined} line */
function isInView(line) {
  const [own, pane] = [(line ?? script).getBoundingClientRect(), script.getBoundingClientRect()];
  return own.bottom > pane.top && own.top < pane.bottom;
}

/** @param {number} index */
function goTo(index) {
  const start = starts[index];
  if (start === undefined) return;
  film.currentTime = start;
  light(index);
}

/** @param {number} by */
function step(by) {
  goTo(current + by);
  lines[current]?.focus({ preventScroll: true });
}

function play() {
  // It is refused if the film is paused again at once, or is missing, which the page already says.
  film.play().catch(() => {});
}

/** @type {Record<string, () => void>} */
const keys = {
  " ": () => (film.paused ? play() : film.pause()),
  ArrowUp: () => step(-1),
  ArrowDown: () => step(1),
  ArrowLeft: () => (film.currentTime -= SKIP),
  ArrowRight: () => (film.currentTime += SKIP),
};

document.addEventListener("keydown", (event) => {
  const action = keys[event.key];
  const isTaken = event.target === film || event.target === scenes || event.altKey || event.ctrlKey || event.metaKey;
  if (!action || isTaken) return;
  event.preventDefault();
  action();
});

script.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(lines.indexOf(event.target));
  play();
  // After a click, as against Enter, a ring would only stay behind as the film moved on.
  if (event.detail > 0) event.target.blur();
});

scenes.addEventListener("change", () => (film.currentTime = Number(scenes.value)));
film.addEventListener("timeupdate", follow);
film.addEventListener("seeking", follow);

const sayMissing = () => document.querySelector(".missing")?.removeAttribute("hidden");
film.addEventListener("error", sayMissing);
if (film.error) sayMissing();
