// Nodes and links, laid out by forces: concepts, citations, and the answers of the console.

import { fill, h, paperLink, svg } from "../dom.js";
import { clipped, count, dotted, sentence } from "../format.js";
import { CATEGORIES } from "./colours.js";
import { arrange } from "./forces.js";
import { besideDot, spaceKeeper, takeDot } from "./labels.js";
import { viewport } from "./viewport.js";

const MOST_NODES = 300;
const MOST_NAMED_LINKS = 40;
const NAMES = { OtherScientificTerm: "Other term" };

export const swatch = (colour, ...text) => h("li", h("span.dot", { style: { background: colour } }), text);
export const relationName = (type) => type.toLowerCase().replaceAll("_", " ");

/** `kinds` fixes the order of the colours, and `centre` is the id of the node that it is all about. */
export function network(drawing, { label, kinds = [], centre, namesLinks }) {
  const byId = new Map(drawing.nodes.slice(0, MOST_NODES).map((node) => [node.id, { ...node, degree: 0 }]));
  const nodes = [...byId.values()];
  const links = drawing.links
    .map(({ head, tail, type }) => ({ from: byId.get(head), to: byId.get(tail), type }))
    .filter(({ from, to }) => from && to && from !== to);
  links.forEach(({ from, to }) => (from.degree++, to.degree++));
  arrange(nodes, links);

  const allKinds = [...new Set([...kinds, ...nodes.map((node) => node.kind)])];
  const colour = (kind) => CATEGORIES[allKinds.indexOf(kind) % CATEGORIES.length];
  const importance = (node) => (node.id === centre ? Infinity : node.weight + node.degree);
  nodes.sort((a, b) => importance(b) - importance(a));
  const details = h("div.card.details", { "aria-live": "polite" });
  let pinned, lit;

  for (const node of nodes) {
    node.radius =
      node.id === centre ? 14 : Math.min(5 + 1.2 * Math.log2(1 + (node.weight || node.degree)), 13);
    node.name = svg("text", { dy: "0.35em" }, clipped(node.caption, nodes.length > 25 ? 34 : 52));
    node.element = svg(
      "g.node",
      {
        tabindex: 0,
        role: "img",
        "aria-label": `${node.kind}: ${node.caption}`,
        onpointerenter: () => light(node),
        onpointerleave: () => light(pinned),
        onfocus: () => light((pinned = node)),
        onkeydown: ({ key }) =>
          key === "Escape"
            ? light((pinned = undefined))
            : key === "Enter" && details.querySelector("a")?.click(),
      },
      svg("circle", { r: node.radius, fill: colour(node.kind) }),
      node.name,
    );
  }
  for (const link of links) {
    link.line = svg("path");
    link.name = namesLinks && svg("text", { dy: "0.35em" }, relationName(link.type));
    link.element = svg("g.link", link.line, link.name);
  }
  const surface = svg(
    "svg.network",
    { onclick: ({ target }) => target === surface && light((pinned = undefined)) },
    links.map((link) => link.element),
    nodes.map((node) => node.element),
  );

  surface.classList.toggle("dense", links.length > 1.5 * nodes.length);

  function light(node) {
    lit = node && new Set([node]);
    for (const link of links) {
      link.isLit = link.from === node || link.to === node;
      link.element.classList.toggle("lit", link.isLit);
      if (link.isLit) lit.add(link.from).add(link.to);
    }
    nodes.forEach((other) => other.element.classList.toggle("lit", Boolean(lit?.has(other))));
    surface.classList.toggle("focused", Boolean(node));
    fill(
      details,
      node && [
        h("p.muted", dotted(NAMES[node.kind] ?? sentence(node.kind), node.year, count(node.degree, "link"))),
        node.paper_id ? paperLink(node.paper_id, node.caption) : h("strong", node.caption),
      ],
    );
    view.update();
  }

  function redraw(width, height) {
    const take = spaceKeeper(width, height);
    for (const node of nodes) {
      node.element.setAttribute("transform", `translate(${node.left} ${node.top})`);
      takeDot(take, node);
    }
    for (const node of nodes) placeName(node, take, !lit || lit.has(node));
    for (const link of links) placeLink(link, take, lit ? link.isLit : links.length <= MOST_NAMED_LINKS);
  }

  const view = viewport(surface, nodes, redraw, { label, margin: [150, 60], stretch: 1.8, mostScale: 220 });
  const leftOut = drawing.left_out + drawing.nodes.length - nodes.length;
  const legend = h(
    "ul.legend",
    allKinds
      .filter((kind) => nodes.some((node) => node.kind === kind))
      .map((kind) => swatch(colour(kind), NAMES[kind] ?? kind)),
    leftOut > 0 && h("li.muted", `${count(leftOut, "node")} not shown`),
  );
  view.element.append(legend, details);
  return view.element;
}

function placeName(node, take, isWanted) {
  const side = isWanted && besideDot(take, node, node.name.textContent);
  node.name.style.display = side ? "" : "none";
  if (!side) return;
  node.name.setAttribute("transform", `translate(${side.x} ${side.y})`);
  node.name.setAttribute("text-anchor", side.align);
}

function placeLink({ from, to, line, name }, take, isNamed) {
  const angle = Math.atan2(to.top - from.top, to.left - from.left);
  const back = (x, y, length, turn = 0) => [
    x - length * Math.cos(angle + turn),
    y - length * Math.sin(angle + turn),
  ];
  const tip = back(to.left, to.top, to.radius + 2);
  line.setAttribute(
    "d",
    `M${from.left},${from.top}L${tip}M${back(...tip, 7, 0.4)}L${tip}L${back(...tip, 7, -0.4)}`,
  );
  if (!name) return;
  const [x, y, width] = [(from.left + to.left) / 2, (from.top + to.top) / 2, name.textContent.length * 5.6];
  name.style.display = isNamed && take(x - width / 2, y - 6, width, 12) ? "" : "none";
  name.setAttribute("transform", `translate(${x} ${y})`);
}
