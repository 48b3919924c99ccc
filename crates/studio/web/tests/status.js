// What a page would be told, without a page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { eventually } from "./studio.js";

/** The headers that ask for a socket. Not every Node has a client of its own. */
export const SOCKET = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

/** The status once the latest text has been read. */
export function statusOf({ address }) {
  return eventually(async () => {
    const { status } = await firstNews(address);
    assert.equal(status.read, status.project.revision);
    return status;
  });
}

/** What is open, which is known before it is staged. */
export async function projectOf({ address }) {
  return (await firstNews(address)).status.project;
}

async function firstNews(address) {
  const url = new URL(`/api/link${address.search}`, address);
  const [, socket, head] = await once(get(url, { headers: SOCKET, agent: false }), "upgrade");
  socket.unshift(head);
  let bytes = Buffer.alloc(0);
  for await (const more of socket) {
    bytes = Buffer.concat([bytes, more]);
    // A message of this size has its length in its third and fourth bytes.
    const end = bytes.length < 4 ? Infinity : 4 + bytes.readUInt16BE(2);
    if (bytes.length >= end) return JSON.parse(bytes.toString("utf8", 4, end));
  }
}
