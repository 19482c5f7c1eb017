// The answer to a query, as a table or a graph.

import { fill, h, paperLink } from "../dom.js";
import { clipped, count } from "../format.js";
import { network } from "../graphs/network.js";
import { choice, empty } from "../widgets.js";

const LONGEST_CELL = 400;
const LONGEST_LIST = 12;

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

function table(columns, rows, papers) {
  const isNumeric = columns.map((column) => rows.some((row) => typeof row[column] === "number"));
  const cell = (row, column, index) => {
    const value = row[column];
    const id = column === "title" && papers.has(row.id) ? row.id : value;
    const kind = isNumeric[index]
      ? "td.number"
      : papers.has(value) || typeof value === "object"
        ? "td.data"
        : "td";
    return h(kind, value != null && papers.has(id) ? paperLink(id, text(value)) : text(value));
  };
  return h(
    "div.table",
    { tabindex: 0, role: "region", "aria-label": "Rows" },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          columns.map((column, index) => h(isNumeric[index] ? "th.number" : "th", column)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            columns.map((column, index) => cell(row, column, index)),
          ),
        ),
      ),
    ),
  );
}

function text(value) {
  if (value === null) return "";
  if (typeof value === "number")
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  const isVector = (part) => Array.isArray(part) && part.length > LONGEST_LIST && typeof part[0] === "number";
  const brief = (_, part) => (isVector(part) ? `${part.length} numbers` : part);
  return clipped(
    typeof value === "string" ? value : JSON.stringify(value, brief, 1).replace(/\n */g, " "),
    LONGEST_CELL,
  );
}
