// One stored paper, and the graphs around it.

import { get } from "../api.js";
import { h, link, paperLink } from "../dom.js";
import { byline, count, dotted, sentence } from "../format.js";
import { network } from "../graphs/network.js";
import { structure } from "../graphs/structure.js";
import { reviewStored } from "../review/view.js";
import { choice, empty, loader, prose } from "../widgets.js";
import { entry } from "./view.js";

const TABS = {
  overview: "Overview",
  structure: "Structure",
  concepts: "Concepts",
  citations: "Citations",
  related: "Not cited",
};

export function paperView() {
  const element = h("section.view.paper", { "aria-label": "Paper" });
  const load = loader(element);
  const show = ({ id = "", tab }) =>
    load(async () => page(await get("paper", { paper: id }), Object.hasOwn(TABS, tab) ? tab : "overview"));
  return { element, show };
}

function page(paper, firstTab) {
  let graphs;
  const drawn = (draw) => async () => draw(await (graphs ??= get("subgraph", { paper: paper.id })), paper);
  const contents = {
    overview: () => overview(paper),
    structure: drawn(({ structure: parts }) => structure(parts, paper.title ?? paper.id)),
    concepts: drawn(concepts),
    citations: drawn(citations),
    related: () => related(paper),
  };
  const body = h("div.body");
  const load = loader(body);
  const open = (tab) => {
    history.replaceState(null, "", link("paper", { id: paper.id, tab }));
    load(contents[tab]);
  };
  load(contents[firstTab]);
  return [
    h(
      "header",
      h(
        "div.row",
        h(
          "div.grow",
          h("h1", paper.title ?? paper.id),
          h("p.muted", dotted(byline(paper, 12), paper.doi, paper.arxiv_id)),
        ),
        (paper.has_text || paper.abstract) &&
          h("button.primary", { onclick: () => reviewStored(paper) }, "Draft a review"),
      ),
      h(
        "div.row",
        choice("View", TABS, firstTab, open),
        paper.decision && h("span.tag", `Decision: ${paper.decision}`),
        !paper.has_text && h("span.tag", "No full text"),
        h("span.tag", `${count(paper.cited_by_count, "citation")} in the library`),
      ),
    ),
    body,
  ];
}

function overview({ abstract, concepts, reviews, references, cited_by, cited_by_count }) {
  const part = (title, items, content) => items?.length > 0 && h("section", h("h2", title), content);
  const work = ({ id, title, raw, year }) =>
    h("li", id ? paperLink(id, title ?? raw) : (title ?? raw), year && h("span.muted", ` ${year}`));
  const review = ({ text, rating, is_meta }, index) =>
    h(
      "details.card",
      h(
        "summary",
        dotted(is_meta ? "Meta-review" : `Review ${index + 1}`, rating != null && `rating ${rating}`),
      ),
      h("p", text),
    );
  const citedBy =
    cited_by.length < cited_by_count ? `Cited by (${cited_by.length} of ${cited_by_count})` : "Cited by";
  const parts = [
    part("Abstract", abstract, h("p.abstract", abstract)),
    part(
      "Concepts",
      concepts,
      h(
        "p.tags",
        concepts.map(({ name, type }) => h("span.tag", { title: type }, name)),
      ),
    ),
    part("Reviews", reviews, reviews.map(review)),
    part("References", references, h("ul.works", references.map(work))),
    part(citedBy, cited_by, h("ul.works", cited_by.map(work))),
  ].filter(Boolean);
  return parts.length
    ? h("div.column", parts)
    : empty("Nothing more is known", "`kgp enrich` can look this work up.");
}

const CONCEPTS = ["Task", "Method", "Metric", "Material", "OtherScientificTerm", "Generic"];

function concepts({ concepts }) {
  if (!concepts.nodes.length)
    return empty("No concepts", "`kgp ingest` extracts them from a paper's title and abstract.");
  return network(concepts, { label: "Concept graph", kinds: CONCEPTS, namesLinks: true });
}

function citations({ citations }, { id }) {
  if (citations.nodes.length < 2)
    return empty("No citations", "It cites nothing in the library, and nothing there cites it.");
  const cited = new Set(citations.links.filter(({ head }) => head === id).map(({ tail }) => tail));
  const kinds = ["This paper", "Reference", "Citing paper"];
  const nodes = citations.nodes.map((node) => ({
    ...node,
    kind: kinds[node.id === id ? 0 : cited.has(node.id) ? 1 : 2],
  }));
  return network({ ...citations, nodes }, { label: "Citation neighbourhood", kinds, centre: id });
}

async function related({ id }) {
  const { suggestions, not_checked = [] } = await get("suggestions", { paper: id });
  if (!suggestions.length) return empty("No suggestions", not_checked.join(" "));
  return h(
    "div.column",
    h("p.muted", "Related work in the library that this paper does not cite."),
    h(
      "ol.papers",
      suggestions.map((work) => entry(work, null, sentence(work.reason))),
    ),
    not_checked.map((gap) => h("p.muted", prose(gap))),
  );
}
