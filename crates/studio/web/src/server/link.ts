// The socket to the server, which brings its status and frames. It is opened again whenever it is lost.

import { batch, computed, signal } from "@preact/signals";
import type { Frame, FrameLabel, News, Status, Wish } from "../protocol";
import { ask, Refused } from "./ask";
import { key } from "./key";
import { labelled } from "./labelled";

export interface Picture {
  label: FrameLabel;
  image: ImageBitmap;
}

/** `barred` means that the server is there, and does not take this page's key. */
export const connection = signal<"opening" | "open" | "lost" | "barred">("opening");
/** The last that was heard, which outlasts the connection. */
export const status = signal<Status | undefined>(undefined);
export const project = computed(() => status.value?.project);
export const subject = computed(() => project.value?.subject);
/** The revision that is on stage, if any is. */
export const staged = computed(() => status.value?.staged ?? undefined);

const BETWEEN_TRIES = 600;
const awaited = new Map<number, (picture: Picture | undefined) => void>();
let socket: WebSocket | undefined;
let tickets = 0;

export function connect(): void {
  const address = `${location.origin.replace("http", "ws")}/api/link?token=${encodeURIComponent(key.peek())}`;
  socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  socket.addEventListener("message", ({ data }) => (typeof data === "string" ? hear(JSON.parse(data)) : receive(data)));
  socket.addEventListener("close", async () => {
    abandonFrames();
    if (connection.peek() === "open") connection.value = "lost";
    // A socket is not told why it was refused.
    const refusal = await ask("AskText", { document: "" }).then(() => undefined, Refused.from);
    connection.value = refusal?.status === 403 ? "barred" : "lost";
    setTimeout(connect, refusal?.status === 403 ? 5 * BETWEEN_TRIES : BETWEEN_TRIES);
  });
}

/** Gives nothing if the frame cannot be drawn, or is forgotten first. */
export function askForFrame(frame: Omit<Frame, "ticket">): Promise<Picture | undefined> {
  return new Promise((deliver) => {
    if (send({ kind: "frame", frame: { ...frame, ticket: ++tickets } })) awaited.set(tickets, deliver);
    else deliver(undefined);
  });
}

export function forgetFrames(): void {
  if (awaited.size > 0) send({ kind: "forget" });
  abandonFrames();
}

function abandonFrames(): void {
  for (const deliver of awaited.values()) deliver(undefined);
  awaited.clear();
}

function send(wish: Wish): boolean {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(wish));
  return true;
}

function hear(news: News): void {
  if (news.kind === "no-frame") return claim(news.ticket)?.(undefined);
  batch(() => {
    status.value = news.status;
    connection.value = "open";
  });
}

async function receive(bytes: ArrayBuffer): Promise<void> {
  const { label, develop } = labelled<FrameLabel>(bytes);
  const deliver = claim(label.ticket);
  if (!deliver) return;
  const image = await develop().catch(() => undefined);
  deliver(image && { label, image });
}

function claim(ticket: number): ((picture: Picture | undefined) => void) | undefined {
  const deliver = awaited.get(ticket);
  awaited.delete(ticket);
  return deliver;
}
