// Rows as a table. A long value is shown in short, and opens to its whole.

import { h, paperLink } from "../dom.js";
import { clipped } from "../format.js";

const LONGEST_CELL = 400;
const LONGEST_NAME = 70;
const LONGEST_LIST = 12;

/** `papers` holds the ids that can be linked to. */
export function table(columns, rows, papers) {
  const isNumeric = columns.map((column) => rows.some((row) => typeof row[column] === "number"));
  const cell = (row, column, index) => {
    const value = row[column];
    const id = column === "title" && value ? row.id : value;
    if (papers.has(id)) return h(id === value ? "td.data" : "td", paperLink(id, String(value)));
    return h(isNumeric[index] ? "td.number" : "td", shown(value));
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

function shown(value) {
  const brief = inShort(value);
  const isWhole =
    [value].flat().every((part) => typeof part !== "object" || part === null) && !isVector(value);
  if (isWhole && brief.length <= LONGEST_CELL) return brief;
  const whole =
    typeof value === "string"
      ? value
      : JSON.stringify(value, (_, part) => (part !== value && isVector(part) ? inShort(part) : part), 2);
  return h("details", h("summary", clipped(brief, LONGEST_CELL)), h("pre.code", whole));
}

const isVector = (value) =>
  Array.isArray(value) && value.length > LONGEST_LIST && typeof value[0] === "number";

function inShort(value) {
  if (value === null) return "";
  if (typeof value === "number")
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  if (typeof value !== "object") return String(value);
  if (isVector(value)) return `${value.length} numbers`;
  if (Array.isArray(value)) return value.map(inShort).join(value[1]?._type ? " " : ", ");
  if (value._type) return `–${value._type}–`;
  if (!Array.isArray(value._labels))
    return `{${Object.entries(value)
      .map(([key, part]) => `${key}: ${inShort(part)}`)
      .join(", ")}}`;
  const name = String(value.title ?? value.name ?? value.text ?? value.id ?? "");
  return `(${value._labels.join(":")}: ${clipped(name, LONGEST_NAME)})`;
}
