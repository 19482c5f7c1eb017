// Queueing a job, following it, and collecting its result.

import { call } from "./api.js";

/** `fields` are [name, value] pairs. The job is deleted afterwards, so the service keeps nothing of it. */
export async function runJob(path, fields, onStatus, signal) {
  const body = new FormData();
  fields.forEach((field) => body.append(...field));
  const job = await submit(path, body, onStatus, signal);
  const forget = () => call(`jobs/${job.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  addEventListener("pagehide", forget);
  try {
    for await (const status of events(await call(`jobs/${job.id}/events`, { signal }))) onStatus(status);
    return await (await call(`jobs/${job.id}/result`, { signal })).json();
  } finally {
    removeEventListener("pagehide", forget);
    forget();
  }
}

async function submit(path, body, onStatus, signal) {
  for (;;) {
    signal?.throwIfAborted();
    try {
      // Not aborted midway, which could leave a job whose id nobody knows.
      return await (await call(path, { method: "POST", body })).json();
    } catch (error) {
      if (!error.retryAfter) throw error;
      onStatus({ state: "refused", steps: [] });
      await new Promise((resolve) => setTimeout(resolve, error.retryAfter * 1000));
    }
  }
}

// EventSource cannot send the token.
async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part; !(part = await reader.read()).done;) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop();
    yield* lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
  }
}

/** What has been done, and last what is going on. */
export function stepsOf({ state, ahead, steps }) {
  if (state === "refused") return ["The queue is full; waiting for a place"];
  if (state === "waiting" && ahead) return [`Waiting in the queue, behind ${ahead}`];
  return steps.length ? steps : ["Starting"];
}
