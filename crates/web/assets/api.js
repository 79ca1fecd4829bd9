// Requests to the server.

/** @import { At } from "./state/draft.js" */
/** @import { Solution } from "./state/result.js" */
/** @import { Row } from "./state/rows.js" */

/**
 * @typedef {{message: string, piece: number | null}} Fault
 * @typedef {{event: "progress", nodes: number, solutions: number, share: number}} Progress
 * @typedef {{event: "done", strategy: string, seconds: number, count?: string, exhausted?: boolean, cost?: string,
 *   levels?: [number, number][], locked?: boolean, none?: boolean, cut?: boolean, picture?: string | null,
 *   recurrence?: string, proved?: boolean, sometimes?: number, open?: number}} Done
 * @typedef {{event: "reason", summary: string, steps: string[], weights: [At, number][],
 *   kind: "colouring" | "cells" | "words", hint: "close" | "mirror" | null}} Reason
 * @typedef {{event: "chances", count: string, chances: (number | null)[][], safe: number,
 *   mines: number, safest: [number, number] | null}} Chances
 * @typedef {{event: "conflict", message: string, clues: [number, number][]}} Conflict
 * @typedef {Progress | Done | Reason | Chances | Conflict | {event: "unsolvable"}
 *   | {event: "solution"} & Solution | {event: "rows", rows: Row[], share: number}} SearchEvent
 */

const GONE = "Polycover does not answer. Start `polycover serve` again; your work is kept.";
const LAST_EVENTS = ["done", "reason", "chances", "conflict"];

/**
 * Sends a file or text as it is and anything else as JSON. A refusal is thrown.
 * @param {string} route
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
export async function send(route, body, signal) {
  const raw = body instanceof Blob || typeof body === "string";
  const headers = raw ? undefined : { "Content-Type": "application/json" };
  const request = body === undefined ? {} : { method: "POST", headers, body: raw ? body : JSON.stringify(body) };
  const response = await fetch(`page/${route}`, { ...request, signal }).catch((cause) => {
    throw new Error(GONE, { cause });
  });
  if (response.ok) return response;
  if (response.status === 413) throw new Error("too large: the editor takes up to 16 MiB");
  const isFault = response.headers.get("Content-Type") === "application/json";
  throw new Error(isFault ? (await response.json()).message : await response.text());
}

/** @param {string} route @param {unknown} [body] */
export const ask = async (route, body) => (await send(route, body)).json();

/**
 * The events of a search. Aborting closes the connection, which is what stops the server.
 * @param {object} job
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<SearchEvent>}
 */
export async function* search(job, signal) {
  const { body } = await send("search", job, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) throw new Error(GONE);
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const event of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (event.event === "fault") throw new Error(event.fault.message);
      yield event;
      if (LAST_EVENTS.includes(event.event)) return;
    }
  }
}
