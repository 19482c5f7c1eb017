// Sending files to the library, in batches, and saying what came of them.

import { fill, h } from "../dom.js";
import { MOST_BYTES, TOO_LARGE, filePicker } from "../files.js";
import { count } from "../format.js";
import { runJob, stepsOf } from "../jobs.js";
import { problem } from "../widgets.js";

const FILES_AT_ONCE = 20;

export function adder(onAdded) {
  const status = h("div", { "aria-live": "polite" });
  let earlier = Promise.resolve();
  const add = (files) => (earlier = earlier.then(() => send(files, status)).then(onAdded));
  const picker = filePicker({ multiple: true, "aria-label": "Papers to add" }, add);
  return { element: h("div", picker, status), add, choose: () => picker.click() };
}

async function send(files, status) {
  const tooLarge = files.filter((file) => file.size > MOST_BYTES);
  const failed = tooLarge.map(({ name }) => ({ source: name, cause: TOO_LARGE }));
  const reports = [];
  let sent = 0,
    interruption;
  try {
    for (const batch of batches(files.filter((file) => !tooLarge.includes(file)))) {
      const onStatus = (job) =>
        fill(
          status,
          h(
            "div.card.row",
            h("span.spinner"),
            `${stepsOf(job).at(-1)} · ${sent} of ${count(files.length, "file")} done`,
          ),
        );
      reports.push(
        await runJob(
          "ingest",
          batch.map((file) => ["files", file]),
          onStatus,
        ),
      );
      sent += batch.length;
    }
  } catch (error) {
    interruption = error;
  }
  const sum = (name) => reports.reduce((total, report) => total + report[name], 0);
  failed.push(...reports.flatMap((report) => report.failed));
  const notes = [...failed, ...reports.flatMap((report) => report.warnings)];
  fill(
    status,
    interruption && problem(interruption),
    h(
      "div.card",
      h(
        "strong",
        `${sum("added")} added, ${sum("updated")} updated, ${sum("unchanged")} unchanged, ${failed.length} failed`,
      ),
      notes.map(({ source, cause }) => h("p.muted", `${source}: ${cause}`)),
    ),
  );
}

/** A paper and the records that share its name stay together where they fit. */
function* batches(files) {
  const stem = (file) => file.name.replace(/(_\w+)?(\.[a-z]+)+$/i, "");
  let batch = [],
    size = 0;
  for (const file of files.toSorted((a, b) => stem(a).localeCompare(stem(b)))) {
    const isFull =
      batch.length >= FILES_AT_ONCE &&
      (stem(file) !== stem(batch.at(-1)) || batch.length >= 2 * FILES_AT_ONCE);
    if (isFull || size + file.size > MOST_BYTES) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(file);
    size += file.size;
  }
  if (batch.length) yield batch;
}
