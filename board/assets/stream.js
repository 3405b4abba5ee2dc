// The broker's event stream. EventSource cannot send the token's header, so the stream is read through fetch.

import { api } from "./api.js";

/** The broker sends a heartbeat every 5 s; four missed ones mean that the connection is dead. */
const SILENCE_MS = 22_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/**
 * Follows the stream, reconnecting for as long as it takes, until stop is signalled.
 * @param {AbortSignal} stop
 * @param {() => Promise<void>} prepare runs before each connection
 * @param {(event: string, data: string) => void} receive
 * @param {() => void} lost
 */
export async function followEvents(stop, prepare, receive, lost) {
  let retry = FIRST_RETRY_MS;
  while (!stop.aborted) {
    const read = () =>
      readEvents(stop, (event, data) => {
        receive(event, data);
        retry = FIRST_RETRY_MS;
      });
    await prepare().then(read).catch(() => {}); // However it ended, the remedy is a new connection and its snapshot.
    if (stop.aborted) return;
    lost();
    await new Promise((resume) => setTimeout(resume, retry));
    retry = Math.min(retry * 2, LAST_RETRY_MS);
  }
}

/** @param {AbortSignal} stop @param {(event: string, data: string) => void} receive */
async function readEvents(stop, receive) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const { body } = await api.events(AbortSignal.any([stop, connection.signal]));
    if (!body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    const parse = eventParser(receive);
    for (let chunk = await reader.read(); !chunk.done && !stop.aborted; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      parse(chunk.value);
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/** Returns a function that takes server-sent events cut anywhere. @param {(event: string, data: string) => void} receive */
function eventParser(receive) {
  let unfinished = "";
  let event = "";
  let data = "";
  return (/** @type {string} */ chunk) => {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event:")) event = line.slice("event:".length).trim();
      else if (line.startsWith("data:")) data += line.slice("data:".length) + "\n";
      else if (line.trim() === "") {
        if (data) receive(event, data);
        event = data = "";
      }
    }
  };
}
