// A paper's structure graph: primitive, with four relations, or refined, with their sub-relations and inferred edges.

import { fill, h, svg } from "../dom.js";
import { clipped, dotted, percent, sentence } from "../format.js";
import { choice, empty, prose } from "../widgets.js";
import { CATEGORIES } from "./colours.js";
import { relationName } from "./network.js";
import { LABELS, PAPER, curve, placeElements } from "./outline.js";

const RELATIONS = ["PARENT_OF", "LEADS", "CAPTIONS", "REFERS_TO"];
const SHAPES = {
  Paper: "M-9,0a9,9 0 1 0 18,0a9,9 0 1 0-18,0",
  Section: "M-6,-6h12v12h-12z",
  Paragraph: "M-5,0a5,5 0 1 0 10,0a5,5 0 1 0-10,0",
  Figure: "M0,-7L7,6H-7z",
  Table: "M-7,-5h14v10h-14zM-7,0h14M0,-5v10",
  Formula: "M0,-7L7,0L0,7L-7,0z",
  Caption: "M-6,-3h12v6h-12z",
};
const shape = (kind) => svg(`path.shape.${kind}`, { d: SHAPES[kind] });

export function structure({ elements: stored, edges, sub_relations }, title) {
  if (!stored.length) return empty("No structure", "The library does not hold this paper's text.");
  const elements = [{ position: PAPER, kind: "Paper", text: title }, ...stored];
  const byPosition = new Map(elements.map((element) => [element.position, element]));
  const subRelations =
    1 + Math.max(-1, ...[...edges, ...sub_relations].map((edge) => edge.sub_relation ?? -1));
  const isTrained = edges.some((edge) => edge.sub_relation != null);
  const [canvas, legend, details] = [
    h("div.outline"),
    h("div"),
    h("div.card.details.element", { "aria-live": "polite" }),
  ];
  let refined = false,
    only,
    width;

  const isSplit = (edge) => refined && edge.sub_relation != null;
  const typeOf = (edge) =>
    sentence(relationName(edge.relation)) + (isSplit(edge) ? ` ${edge.sub_relation}` : "");
  const rankOf = (edge) =>
    RELATIONS.indexOf(edge.relation) * (refined ? Math.max(subRelations, 1) : 1) +
    (isSplit(edge) ? edge.sub_relation : 0);
  const colourOf = (edge) => CATEGORIES[rankOf(edge) % CATEGORIES.length];
  const shownEdges = () => edges.filter((edge) => refined || !edge.inferred);

  function drawGraph() {
    const size = placeElements(elements, edges, width);
    const lines = shownEdges()
      .filter((edge) => !only || typeOf(edge) === only)
      .map((edge) => {
        const d = curve(byPosition.get(edge.head), byPosition.get(edge.tail), edge.relation);
        return [
          edge,
          svg(edge.inferred ? "path.edge.inferred" : "path.edge", {
            d,
            stroke: colourOf(edge),
            "data-type": typeOf(edge),
          }),
        ];
      });
    const light = (element) => {
      const touches = (edge) => edge.head === element?.position || edge.tail === element?.position;
      picture.classList.toggle("focused", Boolean(element));
      lines.forEach(([edge, line]) => line.classList.toggle("lit", touches(edge)));
      fill(details, element && describe(element, shownEdges().filter(touches)));
    };
    const node = (element) =>
      svg(
        "g.node",
        {
          transform: `translate(${element.x} ${element.y})`,
          tabindex: element.position === PAPER ? 0 : -1,
          role: "img",
          "aria-label": `${element.kind}: ${clipped(element.text ?? "", 80)}`,
          onpointerenter: () => light(element),
          onfocus: () => light(element),
          onpointerleave: () => light(),
          onblur: () => light(),
          onkeydown: walk,
        },
        svg("circle.target", { r: 11 }),
        shape(element.kind),
      );
    const label = ({ y, text }) => svg("text", { x: LABELS + 24, y, dy: "0.35em" }, clipped(text ?? "", 34));
    const picture = svg(
      "svg",
      { ...size, role: "group", "aria-label": "Structure graph" },
      elements.filter((element) => element.isRow).map(label),
      lines.map(([, line]) => line),
      svg("g", elements.map(node)),
    );
    fill(canvas, picture);
  }

  function drawLegend() {
    const types = Map.groupBy(
      shownEdges().toSorted((a, b) => rankOf(a) - rankOf(b)),
      typeOf,
    );
    const buttons = [...types].map(([type, group]) => {
      const [edge] = group;
      const meaning =
        refined &&
        sub_relations.find((s) => s.relation === edge.relation && s.sub_relation === edge.sub_relation);
      const [usual] = Object.entries(meaning?.kinds ?? {});
      const onclick = ({ currentTarget }) => {
        only = only === type ? undefined : type;
        buttons.forEach((button) => (button.ariaPressed = Boolean(only) && button === currentTarget));
        drawGraph();
      };
      return h(
        "button.relation",
        { onclick, "aria-pressed": "false", title: "Show only these edges" },
        h("span.stroke", { style: { background: colourOf(edge) } }),
        h("span.grow", type, usual && h("small.muted", `${percent(usual[1])} ${usual[0]}`)),
        h("span.muted", group.length),
      );
    });
    fill(
      legend,
      refined &&
        !isTrained &&
        h("p.note", prose("This paper has no sub-relations yet. Run `kgp embed relations`.")),
      refined &&
        isTrained &&
        h("p.muted", "Under each sub-relation: what it most often joins in the library."),
      buttons,
      shownEdges().some((edge) => edge.inferred) &&
        h("p.muted", "A dashed edge is the model's guess, not what the paper says."),
    );
  }

  function describe(element, touching) {
    const line = (edge) => {
      const isOutgoing = edge.head === element.position;
      const other = byPosition.get(isOutgoing ? edge.tail : edge.head);
      const facts = dotted(
        typeOf(edge),
        edge.inferred && "inferred",
        refined && edge.probability != null && percent(edge.probability),
      );
      return h(
        "li",
        h("span.dot", { style: { background: colourOf(edge) } }),
        `${facts} ${isOutgoing ? "→" : "←"} ${other.kind.toLowerCase()}`,
      );
    };
    return [
      h("h2", dotted(element.kind, element.page && `p. ${element.page}`)),
      h("p", clipped(element.text ?? "", 420)),
      h("ul.muted", touching.slice(0, 8).map(line)),
    ];
  }

  const onMode = (mode) => {
    [refined, only] = [mode === "refined", undefined];
    drawGraph();
    drawLegend();
  };
  const kinds = Object.keys(SHAPES).filter((kind) => elements.some((element) => element.kind === kind));
  const sample = (kind) =>
    h("li", svg("svg", { viewBox: "-10 -10 20 20", width: 16, height: 16 }, shape(kind)), kind);
  new ResizeObserver(() => {
    if (!canvas.offsetWidth || width === canvas.offsetWidth - 20) return;
    width = canvas.offsetWidth - 20;
    drawGraph();
  }).observe(canvas);
  drawLegend();
  const hint = h("p.muted", "Point at an element to read it, or tab to the graph and use the arrow keys.");
  const modes = choice("Graph", { primitive: "Primitive", refined: "Refined" }, "primitive", onMode);
  return h(
    "div.structure",
    canvas,
    h("aside", modes, legend, h("ul.shapes", kinds.map(sample)), hint),
    details,
  );
}

function walk(event) {
  const { nextSibling, previousSibling } = event.currentTarget;
  const next = {
    ArrowRight: nextSibling,
    ArrowDown: nextSibling,
    ArrowLeft: previousSibling,
    ArrowUp: previousSibling,
  }[event.key];
  if (next) event.preventDefault();
  next?.focus();
}
