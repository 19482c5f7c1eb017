// The answer to a query, as a table or a graph.

import { fill, h } from "../dom.js";
import { count } from "../format.js";
import { network } from "../graphs/network.js";
import { choice, empty } from "../widgets.js";
import { table } from "./table.js";

export function answer({ columns, rows, truncated, graph }, seconds) {
  const papers = new Set(graph.nodes.map((node) => node.paper_id).filter(Boolean));
  const shapes = {
    table: () =>
      rows.length
        ? table(columns, rows, papers)
        : empty(truncated ? "The first row is too large" : "No rows"),
    graph: () =>
      graph.nodes.length
        ? network(graph, {
            label: "The answer as a graph",
            namesLinks: new Set(graph.links.map((link) => link.type)).size > 1,
          })
        : empty(
            "Nothing to draw",
            "Return nodes, relationships or paths, or papers' ids in a column named `id`.",
          ),
  };
  const body = h("div.body");
  const show = (shape) => fill(body, shapes[shape]());
  const holdsRelationships = /"_type":/.test(JSON.stringify(rows[0] ?? {}));
  const first = holdsRelationships ? "graph" : "table";
  show(first);
  return [
    h(
      "div.row.summary-line",
      choice("Show as", { table: "Table", graph: "Graph" }, first, show),
      h("span.muted", { role: "status" }, `${count(rows.length, "row")} in ${seconds.toFixed(2)} s`),
      truncated && h("span.note", "There are more, past the limit. Use kgp query for all of them."),
    ),
    body,
  ];
}
