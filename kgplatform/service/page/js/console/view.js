// The console: free Cypher, and the saved queries with their parameters.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { sentence } from "../format.js";
import { empty, loader, prose } from "../widgets.js";
import { answer } from "./answer.js";

const EXAMPLE = "MATCH path = (:Paper {has_text: true})-[:CITES]->(:Paper)\nRETURN path\nLIMIT 80";

export function consoleView() {
  const [list, editor, output] = [h("div"), h("div.editor"), h("div.output")];
  const loadAnswer = loader(output, "Running");
  const run = (request) =>
    loadAnswer(async () => {
      const started = performance.now();
      const rows = await (await request()).json();
      return answer(rows, (performance.now() - started) / 1000);
    });

  const item = (title, summary, form) => {
    const button = h("button.item", { onclick: open }, h("strong", title), h("span.muted", prose(summary)));
    function open() {
      element
        .querySelectorAll(".item")
        .forEach((other) => (other.ariaCurrent = other === button ? "true" : null));
      fill(editor, form);
      loadAnswer(() => empty("", "The answer appears here."));
      if (form.dataset.runs && form.checkValidity()) form.requestSubmit();
      else form.querySelector("textarea, input")?.focus();
    }
    return button;
  };

  const own = item("Your own Cypher", "Read-only, within limits of time and rows.", cypherForm(run));
  const element = h(
    "section.view.console",
    { "aria-label": "Console" },
    h("aside", own, h("h2", "Saved queries"), list),
    h("div.work", editor, output),
  );
  loader(list)(async () =>
    (await get("queries")).map((query) => item(query.name, query.summary, savedForm(query, run))),
  );
  own.click();
  return { element, show: () => editor.querySelector("textarea")?.focus() };
}

const submitting = (send) => (event) => {
  event.preventDefault();
  send();
};

function cypherForm(run) {
  const cypher = h(
    "textarea.code",
    { rows: 5, required: true, spellcheck: "false", "aria-label": "Cypher" },
    EXAMPLE,
  );
  const values = h("input.code.grow", {
    placeholder: 'Parameters, as JSON: {"year": 2017}',
    "aria-label": "Parameters",
  });
  const parameters = () => {
    try {
      return JSON.parse(values.value.trim() || "{}");
    } catch (error) {
      throw new Error(`The parameters are not JSON: ${error.message}`);
    }
  };
  const form = h(
    "form",
    {
      onsubmit: submitting(() =>
        run(() => post("cypher", { cypher: cypher.value, parameters: parameters() })),
      ),
      onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit(),
    },
    cypher,
    h("div.row", values, h("span.muted", h("kbd", "Ctrl"), h("kbd", "Enter")), h("button.primary", "Run")),
  );
  return form;
}

function savedForm({ name, summary, parameters, cypher }, run) {
  const field = (parameter) =>
    h(
      parameter.kind === "integer" ? "label.field" : "label.field.grow",
      sentence(parameter.name),
      h("input", {
        name: parameter.name,
        type: parameter.kind === "integer" ? "number" : "text",
        required: parameter.required,
        value: parameter.default,
        title: parameter.summary,
        placeholder: parameter.kind !== "integer" && parameter.summary,
      }),
    );
  const given = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
  const form = h(
    "form",
    { "data-runs": "at once", onsubmit: submitting(() => run(() => post(`queries/${name}`, given()))) },
    h("h1", prose(summary)),
    h("div.row.fields", parameters.map(field), h("button.primary", "Run")),
    h("details", h("summary.muted", "Its Cypher"), h("pre.code", cypher)),
  );
  return form;
}
