// From a dropped file, through the wait, to the draft beside its paper.

import { fill, h } from "../dom.js";
import { MOST_BYTES, TOO_LARGE, acceptDrops, filePicker } from "../files.js";
import { runJob, stepsOf } from "../jobs.js";
import { icon, problem, toast } from "../widgets.js";
import { desk } from "./desk.js";

export function reviewView() {
  const element = h("section.view.review", { "aria-label": "Review" });
  let running, open;

  const mayLeave = () => !open?.hasUnsavedWork() || confirm("Close this review? Your changes are not saved.");
  addEventListener("beforeunload", (event) => (running || open?.hasUnsavedWork()) && event.preventDefault());

  function start(error) {
    running?.abort();
    running = open = undefined;
    fill(element, welcome(onFiles, error));
  }

  function onFiles([file, ...others]) {
    if (others.length) toast("Drop one paper at a time. To add papers, drop them on the library.");
    else if (file.size > MOST_BYTES) toast(`${file.name}: ${TOO_LARGE}`);
    else draft(file.name, ["file", file]);
  }

  async function draft(name, field) {
    if (!mayLeave()) return;
    running?.abort();
    const { signal } = (running = new AbortController());
    open = undefined;
    const steps = h("ol.steps", { "aria-live": "polite" }, h("li", "Sending"));
    const cancel = h("button", { onclick: () => start() }, "Cancel");
    fill(
      element,
      h(
        "div.stage",
        h("div.card.progress", h("p.muted", "Drafting a review of"), h("h1", name), steps, cancel),
      ),
    );
    try {
      const onStatus = (status) =>
        fill(
          steps,
          stepsOf(status).map((step) => h("li", step)),
        );
      const result = await runJob("drafts", [field, ["view", "true"]], onStatus, signal);
      running = undefined;
      open = desk(result, () => mayLeave() && start());
      fill(element, open.element);
      open.begin();
    } catch (error) {
      if (!signal.aborted) start(error);
    }
  }

  acceptDrops(element, onFiles);
  // Not in the address, where a reload or a link from elsewhere would start a draft.
  addEventListener("review-paper", ({ detail }) => draft(detail.title ?? detail.id, ["paper", detail.id]));
  start();
  return { element };
}

export function reviewStored(paper) {
  addEventListener("hashchange", () => dispatchEvent(new CustomEvent("review-paper", { detail: paper })), {
    once: true,
  });
  location.hash = "#/review";
}

function welcome(onFiles, error) {
  const picker = filePicker({ "aria-label": "A paper to review" }, onFiles);
  const point = (title, text) => h("div", h("h2", title), h("p.muted", text));
  return h(
    "div.stage",
    h("h1.headline", "Draft a review that shows its evidence"),
    h("p.lede", "Every comment points at the passage it is about. You decide what stays."),
    error && problem(error),
    h(
      "button.dropzone",
      { onclick: () => picker.click() },
      icon("upload"),
      h("strong", "Drop a PDF here, or choose a file"),
      h("span.muted", "JATS, TEI and Markdown work too · up to 100 MB"),
    ),
    picker,
    h("p.muted.privacy", icon("lock"), "The file is deleted once it is read, and never enters the library."),
    h(
      "div.points",
      point("Checked against the paper", "Names and numbers in a comment are looked up in the text."),
      point("Compared with your library", "Related work and baselines that it misses come from the graph."),
      point("Yours to finish", "Keep, edit or discard each comment, then copy the review."),
    ),
  );
}
