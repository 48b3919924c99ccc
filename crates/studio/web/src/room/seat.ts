// The socket to the room, which is opened again whenever it is lost.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Leaf, Rebuff, RoomMove, RoomView, SeatNews, SeatWish } from "../protocol";

/** `barred` means that the server is there, and has no room at this link. */
export const connection = signal<"opening" | "open" | "lost" | "barred">("opening");
export const view = signal<RoomView | undefined>(undefined);
export const leaves = signal<Leaf[]>([]);
/** Why the last move was not made. */
export const rebuff = signal<Rebuff | undefined>(undefined);
/** The player's own choice between the comic and the live view. */
export const prefersLive = signal<boolean | undefined>(undefined);
export const isLive = computed(() => {
  const form = view.value?.situation.form;
  return form === "reading" || (prefersLive.value ?? form === "live");
});

const HOME = location.pathname.replace(/\/$/, "");
const BETWEEN_TRIES = 800;
/** The server is heard from every few seconds, so after this many milliseconds it has been lost. */
const SILENCE = 14_000;
const awaited = new Map<number, (rebuff: Rebuff | null) => void>();
let socket: WebSocket | undefined;
let [tickets, viewedAt] = [0, 0];

export function addressOf(path: string): string {
  return `${HOME}/${path}`;
}

/** The story's clock, in seconds. */
export function now(): number {
  const { time = 0, rate = 0 } = view.peek() ?? {};
  return time + (connection.peek() === "open" ? (rate * (performance.now() - viewedAt)) / 1000 : 0);
}

/** Says whether the move was made. */
export async function make(wanted: RoomMove): Promise<boolean> {
  const refusal = await new Promise<Rebuff | null>((answer) => {
    if (send({ kind: "move", ticket: ++tickets, wanted })) awaited.set(tickets, answer);
    else answer({ message: "the room is not answering", suggestions: [] });
  });
  rebuff.value = refusal ?? undefined;
  return !refusal;
}

export function connect(): void {
  const own = (socket = new WebSocket(`${location.origin.replace("http", "ws")}${addressOf("link")}`));
  let silence = setTimeout(lose, SILENCE);
  own.addEventListener("message", ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(lose, SILENCE);
    if (socket === own) hear(JSON.parse(data));
  });
  own.addEventListener("close", lose);
  async function lose() {
    if (socket !== own) return;
    socket = undefined;
    own.close();
    awaited.forEach((answer) => answer({ message: "the room stopped answering", suggestions: [] }));
    awaited.clear();
    connection.value = "lost";
    // A socket is not told why it was refused.
    const page = await fetch(HOME, { method: "HEAD" }).catch(() => undefined);
    if (page?.status === 404) connection.value = "barred";
    setTimeout(connect, page?.status === 404 ? 10 * BETWEEN_TRIES : BETWEEN_TRIES);
  }
}

function send(wish: SeatWish): boolean {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(wish));
  return true;
}

function hear(news: SeatNews): void {
  if (news.kind === "view") {
    viewedAt = performance.now();
    batch(() => ([view.value, connection.value] = [news.view, "open"]));
  } else if (news.kind === "leaves") {
    leaves.value = [...leaves.peek().slice(0, news.first), ...news.leaves];
  } else if (news.kind === "answer") {
    awaited.get(news.ticket)?.(news.rebuff);
    awaited.delete(news.ticket);
  }
}

// No panel is drawn for a page that would not show it.
effect(() => void (connection.value === "open" && send({ kind: "read", wanted: !isLive.value })));
