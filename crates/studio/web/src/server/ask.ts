// Requests to the server. Their types are generated from its own.

import type { Orders, Refusal, Requests } from "../protocol";
import { key } from "./key";

/** The server's reason for not doing something. Its `status` is 0 if the server was not reached. */
export class Refused extends Error {
  readonly hint: string | null;
  readonly status: number;

  constructor({ message, hint }: Refusal, status: number) {
    super(message);
    this.hint = hint;
    this.status = status;
  }

  static from(error: unknown): Refused {
    if (error instanceof Refused) return error;
    return new Refused({ message: error instanceof Error ? error.message : String(error), hint: null }, -1);
  }
}

export type Asked<Name extends keyof Requests> = Requests[Name][0];
export type Reply<Name extends keyof Requests> = Requests[Name][1];

export async function ask<Name extends keyof Requests>(name: Name, request: Asked<Name>): Promise<Reply<Name>> {
  return (await post(name, JSON.stringify(request))).json();
}

export interface Answer<T> {
  reply?: T;
  /** Why there is no reply. */
  refusal?: Refused;
}

export function answered<T>(question: Promise<T>): Promise<Answer<T>> {
  return question.then(
    (reply) => ({ reply }),
    (error) => ({ refusal: Refused.from(error) }),
  );
}

/** Asks for a picture or a sound. */
export async function order<Name extends keyof Orders>(name: Name, request: Orders[Name]): Promise<Blob> {
  return (await post(name, JSON.stringify(request))).blob();
}

export async function post(route: string, body: BodyInit): Promise<Response> {
  const headers = { Authorization: `Bearer ${key.peek()}` };
  const response = await fetch(`/api/${route}`, { method: "POST", headers, body }).catch(() => {
    throw new Refused({ message: "the studio is not answering", hint: "start it again in the terminal" }, 0);
  });
  if (response.ok) return response;
  const plain = { message: response.status === 413 ? "that is too large" : response.statusText, hint: null };
  throw new Refused(await response.json().catch(() => plain), response.status);
}
