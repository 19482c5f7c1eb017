// The library's papers, and searching them.

import { get } from "../api.js";
import { h, link, paperLink } from "../dom.js";
import { acceptDrops } from "../files.js";
import { byline, dotted, number } from "../format.js";
import { choice, empty, icon, loader } from "../widgets.js";
import { adder } from "./adding.js";

const PAGE = 25;
const MOST_HITS = 50;

export function libraryView() {
  const header = h("header.row");
  const list = h("div");
  const load = loader(list);
  const adding = adder(() => show(shown));
  const element = h(
    "section.view.library",
    { "aria-label": "Library" },
    h("div.column", header, adding.element, list),
  );
  let shown = {};

  function show(parameters) {
    const isSameSearch = parameters.q && parameters.q === shown.q && header.contains(document.activeElement);
    shown = parameters;
    const refine = (name) => (value) => (location.hash = link("library", { ...shown, [name]: value }));
    // Rebuilding the options would take the focus from them.
    if (!isSameSearch && parameters.q) {
      header.replaceChildren(
        h("h1", `Results for “${parameters.q}”`),
        choice(
          "Find",
          { false: "Papers", true: "Passages" },
          parameters.passages ?? "false",
          refine("passages"),
        ),
        choice(
          "Match",
          { false: "By words", true: "By meaning" },
          parameters.meaning ?? "false",
          refine("meaning"),
        ),
      );
    } else if (!isSameSearch) {
      header.replaceChildren(
        h("h1", "Library"),
        h("button.primary", { onclick: adding.choose }, icon("plus"), "Add papers"),
      );
    }
    load(() => (parameters.q ? results(parameters) : shelf(Number(parameters.offset) || 0)));
    element.scrollTop = 0;
  }

  acceptDrops(element, adding.add);
  return { element, show };
}

async function shelf(offset) {
  const { total, only_cited, citations, papers } = await get("papers", { offset, limit: PAGE });
  if (!total && !only_cited) {
    return empty(
      "The library is empty",
      "Drop PDFs or a folder here, or run `kgp ingest papers/`. Drafts are compared with them.",
    );
  }
  const figure = (value, name) => h("div.card", h("strong", number(value)), h("span.muted", name));
  const turn = (to, text) => h("a.button", { href: link("library", { offset: to }) }, text);
  return [
    h(
      "div.figures",
      figure(total, "papers"),
      figure(only_cited, "more that are only cited"),
      figure(citations, "citations"),
    ),
    h(
      "ol.papers",
      papers.map((paper) => entry(paper, paper.cited_by > 0 && `cited by ${number(paper.cited_by)}`)),
    ),
    total > PAGE &&
      h(
        "nav.row",
        { "aria-label": "Pages" },
        h(
          "span.muted.grow",
          `${number(offset + 1)}–${number(offset + papers.length)} of ${number(total)}, the most cited first`,
        ),
        offset > 0 && turn(Math.max(0, offset - PAGE), "Previous"),
        offset + PAGE < total && turn(offset + PAGE, "Next"),
      ),
  ];
}

async function results({ q, passages = false, meaning = false }) {
  const hits = await get("search", { q, passages, meaning, limit: MOST_HITS });
  if (!hits.length) return empty("Nothing found", "Try other words, or look among the passages.");
  const where = (hit) =>
    dotted(hit.section, hit.page && `p. ${hit.page}`) || (!hit.has_text && "no full text");
  return h(
    "ol.papers",
    hits.map((hit) => entry(hit, where(hit), hit.snippet !== hit.title && highlighted(hit))),
  );
}

export const entry = (paper, note, text) =>
  h(
    "li",
    h("div.row", h("h2.grow", paperLink(paper.id, paper.title)), note && h("span.tag", note)),
    h("p.muted", byline(paper)),
    text && h("p.snippet", text),
  );

function highlighted({ snippet, highlights = [] }) {
  if (!snippet) return null;
  // The offsets count characters, where a JavaScript string counts UTF-16 units.
  const characters = [...snippet];
  const cuts = [0, ...highlights.flat(), characters.length];
  const parts = cuts.slice(1).map((end, index) => characters.slice(cuts[index], end).join(""));
  return parts.map((part, index) => (index % 2 ? h("mark", part) : part));
}
