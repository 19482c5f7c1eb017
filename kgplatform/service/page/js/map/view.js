// The map of the library.

import { get } from "../api.js";
import { fill, h, link, paperLink } from "../dom.js";
import { byline, count, dotted, number } from "../format.js";
import { choice, empty, loader } from "../widgets.js";
import { colourBy } from "./colouring.js";
import { plot } from "./plot.js";

const MOST_LISTED = 12;

export function mapView() {
  const element = h("section.view.map", { "aria-label": "Map" });
  const load = loader(element, "Laying out the map");
  let drawnFrom, drawing;
  // An unchanged map keeps its zoom and colours.
  const draw = async () => {
    const map = await get("map");
    const text = JSON.stringify(map);
    if (text !== drawnFrom) [drawnFrom, drawing] = [text, page(map)];
    return drawing;
  };
  return { element, show: () => load(draw) };
}

function page({ papers, left_out }) {
  if (!papers.length) {
    return empty(
      "No map yet",
      "It is drawn from the citation vectors. Add papers, run `kgp embed citations`, and come back.",
    );
  }
  const [legend, found, details] = [h("ul.key"), h("div"), h("div.card.details")];
  const view = plot(papers, {
    onPoint: (paper) =>
      fill(
        details,
        paper && [
          h("strong", paper.title ?? paper.id),
          h("p.muted", dotted(byline(paper), paper.decision, count(paper.cited_by, "citation"))),
        ],
      ),
    onOpen: ({ id }) => (location.hash = link("paper", { id })),
  });
  view.element.append(details);

  const colour = (property) => {
    fill(legend, colourBy(property, papers));
    view.update();
  };
  const words = h("input", {
    type: "search",
    placeholder: "Highlight titles",
    "aria-label": "Highlight titles",
    oninput: narrow,
  });
  const own = h("input", { type: "checkbox", onchange: narrow });

  function narrow() {
    const wanted = words.value.toLowerCase().split(/\s+/);
    for (const paper of papers) {
      const title = (paper.title ?? paper.id).toLowerCase();
      paper.isFaded = (own.checked && !paper.is_own) || !wanted.every((word) => title.includes(word));
    }
    const matches = papers.filter((paper) => !paper.isFaded).sort((a, b) => b.cited_by - a.cited_by);
    const item = (paper) => {
      const point = () => view.point(paper);
      return h("li", { onpointerenter: point, onfocusin: point }, paperLink(paper.id, paper.title));
    };
    fill(
      found,
      h("h2", words.value ? `${number(matches.length)} found` : "Most cited"),
      h("ul.works", matches.slice(0, MOST_LISTED).map(item)),
    );
    view.update();
  }

  colour("year");
  narrow();
  const omitted = left_out ? ` ${number(left_out)} less cited works are left out.` : "";
  return [
    h(
      "aside",
      h("h1", "Map"),
      h(
        "p.muted",
        `${count(papers.length, "work")}. Those with similar citations lie together, and larger ones are cited more.${omitted}`,
      ),
      choice("Colour by", { year: "Year", venue: "Venue", decision: "Decision" }, "year", colour),
      legend,
      words,
      papers.some((paper) => !paper.is_own) && h("label.row", own, "Fade works that are only cited"),
      found,
    ),
    view.element,
  ];
}
