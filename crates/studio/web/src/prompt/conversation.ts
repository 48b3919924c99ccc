// What has been said at the prompt, and what came of it.

import { effect, signal } from "@preact/signals";
import { retrace, saved } from "../documents/shelf";
import type { PrompterReply } from "../protocol";
import { ask, Refused } from "../server/ask";
import { project } from "../server/link";
import { remembered } from "../ui/remembered";
import { explained } from "../ui/words";
import { clock, goTo, scene } from "../watch/playhead";
import { pointed } from "./pointing";

export interface Exchange {
  said: string;
  scene: number;
  /** There is none while it is awaited. */
  reply?: Exclude<PrompterReply, { kind: "retrace" }>;
}

const [EXCHANGES_KEPT, LINES_KEPT] = [20, 100];

export const exchanges = signal<Exchange[]>([]);
/** All that has been typed, the latest first. */
export const recalled = remembered<string[]>("prompt.lines", []);

let play: string | undefined;
effect(() => {
  if (project.value?.name !== play) [play, exchanges.value] = [project.value?.name, []];
});

/** Gives whether the line was taken, and need not be mended. */
export async function say(said: string): Promise<boolean> {
  const [earlier, exchange] = [exchanges.peek().slice(1 - EXCHANGES_KEPT), { said, scene: scene.peek() }];
  recalled.value = [said, ...recalled.peek().filter((it) => it !== said)].slice(0, LINES_KEPT);
  exchanges.value = [...earlier, exchange];
  const { floor = null, target = null } = pointed.peek() ?? {};
  const request = { scene: exchange.scene, time: clock.time.peek(), words: said, floor, target };
  await saved();
  const reply = await ask("TellPrompter", request).catch(
    (error) => ({ kind: "objection", words: explained(Refused.from(error)) }) as const,
  );
  exchanges.value = reply.kind === "retrace" ? earlier : [...earlier, { ...exchange, reply }];
  if (reply.kind === "retrace") await retrace(reply.back ? "back" : "forward");
  if (reply.kind === "added") {
    pointed.value = undefined;
    clock.pause();
    goTo(exchange.scene, reply.end);
  }
  return reply.kind !== "objection";
}
