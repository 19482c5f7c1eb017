// The paper on the left, the draft on the right, and what ties them together.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { download } from "../files.js";
import { percent, sentence } from "../format.js";
import { dialog, icon, prose, toast } from "../widgets.js";
import { commentCard } from "./comment.js";
import { reader } from "./reader.js";

// In the order of the view's places.
const SECTIONS = ["summary", "strengths", "weaknesses", "questions", "findings"];

export function desk({ draft, view }, onClose) {
  const remarks = SECTIONS.flatMap((section) => draft[section].map((remark) => ({ section, remark })));
  const paper = reader(
    view,
    remarks.map(({ section }) => section),
    (index) => cards[index].element.focus(),
  );
  const tally = h("span.tally");
  const bar = h("progress", { max: remarks.length || 1, "aria-label": "Comments checked" });
  let unsaved = false;

  const cards = remarks.map(({ section, remark }, index) =>
    commentCard(section, remark, view.places[index], {
      select(piece) {
        cards.forEach((card, other) => card.setCurrent(other === index));
        paper.show(index, piece);
      },
      move: (step) => cards[index + step]?.element.focus(),
      changed() {
        unsaved = true;
        paper.setDiscarded(index, cards[index].state === "discarded");
        recount();
      },
    }),
  );
  const cardsOf = (section) => cards.filter((card) => card.section === section);

  function recount() {
    bar.value = cards.filter((card) => card.state !== "open").length;
    fill(tally, `${bar.value} of ${cards.length} checked`);
  }

  const exporting = (deliver) => async () => {
    const wanted = (section) => cardsOf(section).filter((card) => card.state !== "discarded");
    const sections = SECTIONS.map((section) => [section, wanted(section).map((card) => card.remark)]);
    const without = [
      ...SECTIONS.filter((section) => draft[section].length && !wanted(section).length),
      ...[...panel.querySelectorAll("input:not(:checked)")].map((box) => box.name),
    ];
    const path = `markdown?${new URLSearchParams(without.map((section) => ["without", section]))}`;
    try {
      await deliver(await (await post(path, { ...draft, ...Object.fromEntries(sections) })).text());
      unsaved = false;
    } catch (error) {
      toast(error.message);
    }
  };
  const fileName = `${draft.source
    .split(/[\\/]/)
    .pop()
    .replace(/\.\w+$/, "")}.review.md`;

  const panel = h(
    "div.draft",
    h(
      "header",
      h(
        "div.row",
        h("h1", draft.title ?? draft.source),
        h(
          "button.quiet",
          { onclick: onClose, "aria-label": "Close the review", title: "Close" },
          icon("discard"),
        ),
      ),
      h(
        "div.row",
        bar,
        tally,
        h("button", { onclick: exporting((text) => download(fileName, text)) }, icon("download"), "Download"),
        h("button.primary", { onclick: exporting(copy) }, icon("copy"), "Copy review"),
      ),
    ),
    h(
      "div.comments",
      h("p.muted", draft.notice),
      SECTIONS.map((section) => sectionOf(section, cardsOf(section))),
      closing(draft),
    ),
    h("footer", key("↑", ""), key("↓", "move"), key("K", "keep"), key("E", "edit"), key("D", "discard")),
  );
  recount();
  return {
    element: h("div.desk", paper.element, panel),
    begin() {
      if (!panel.checkVisibility()) toast("The draft is ready, under Review.");
      // Somebody who is typing a search must not find their keys discarding comments.
      else if (document.activeElement === document.body) cards[0]?.element.focus();
    },
    hasUnsavedWork: () => unsaved,
  };
}

const key = (name, meaning) => h("span", h("kbd", name), meaning);

const sectionOf = (section, cards) =>
  h(
    `section.${section}`,
    h("h2", h("span.dot"), sentence(section), h("span.muted", cards.length || "none")),
    cards.map((card) => card.element),
  );

function optional(name) {
  const box = h("input", {
    type: "checkbox",
    name,
    checked: true,
    "aria-label": `Include ${sentence(name)}`,
  });
  return h("div.row", h("h2.grow", sentence(name)), h("label.muted.include", box, "Include"));
}

function closing({ recommendation, not_checked }) {
  const { verdict, probability, caveats = [] } = recommendation;
  return [
    h(
      "section",
      optional("recommendation"),
      h(
        "div.card",
        h("strong", sentence(verdict)),
        ` · estimated probability of acceptance: ${percent(probability)}`,
        caveats.map((caveat) => h("p.muted", caveat)),
      ),
    ),
    not_checked.length > 0 &&
      h(
        "section",
        optional("not_checked"),
        h(
          "ul.muted",
          not_checked.map((gap) => h("li", prose(gap))),
        ),
      ),
  ];
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("The review is copied, as Markdown.");
  } catch {
    // Over plain HTTP to another machine, a page has no clipboard.
    const area = h("textarea", { rows: 16, cols: 70, readonly: true, "aria-label": "The review" }, text);
    const box = dialog("Copy the review", area, h("button", { onclick: () => box.close() }, "Close"));
    area.select();
  }
}
