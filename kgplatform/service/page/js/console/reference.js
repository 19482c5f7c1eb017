// The API's reference, written out from its OpenAPI description.

import { h } from "../dom.js";
import { loader, prose } from "../widgets.js";

export function apiView() {
  const column = h("div.column");
  loader(column)(async () => reference(await (await fetch("openapi.json")).json()));
  return { element: h("section.view.reference", { "aria-label": "API" }, column) };
}

function reference({ info, paths, components: { schemas } }) {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  const records = Object.entries(schemas).filter(
    ([name, { properties }]) => properties && !/^Body_|ValidationError$/.test(name),
  );
  return [
    h("h1", "HTTP API"),
    h(
      "p.muted",
      `${info.summary} Version ${info.version}. For generators and API clients: `,
      h("a", { href: "openapi.json" }, "openapi.json"),
    ),
    [...Map.groupBy(operations, ({ tags }) => tags[0])].map(([tag, group]) => [
      h("h2", tag),
      group.map((operation) => describe(operation, schemas)),
    ]),
    h("h2", "Records"),
    records.map(([name, schema]) =>
      h(
        "details.card",
        h("summary", h("code", name)),
        h("p", prose(schema.description ?? "")),
        table(fields(schema)),
      ),
    ),
  ];
}

function describe(
  { path, method, summary, description = "", parameters = [], requestBody, responses },
  schemas,
) {
  const [format, { schema } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const inputs = [...parameters, ...fields(schemas[schema?.$ref?.split("/").pop()] ?? {})];
  const outcome = ([status, { description, content = {} }]) => {
    const [body] = Object.values(content);
    return h(
      "p.muted",
      h("strong", status),
      ` ${description} `,
      body?.schema && h("code", typeName(body.schema)),
    );
  };
  return h(
    "details.card",
    h(
      "summary",
      h(`span.method.${method}`, method),
      h("code", path),
      h("span.muted", summary.charAt(0) + summary.slice(1).toLowerCase()),
    ),
    h("p", prose(description), format && [" Send ", h("code", format), "."]),
    table(inputs),
    Object.entries(responses).map(outcome),
  );
}

const fields = ({ properties = {}, required = [] }) =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
    description: schema.description,
  }));

const table = (rows) =>
  rows.length > 0 &&
  h(
    "table",
    rows.map(({ name, schema, required, description = "" }) =>
      h(
        "tr",
        h("td", h("code", name)),
        h("td.muted", typeName(schema), !required && ", optional"),
        h("td", prose(description)),
      ),
    ),
  );

function typeName(schema) {
  if (schema.$ref) return schema.$ref.split("/").pop();
  if (schema.anyOf) return schema.anyOf.map(typeName).join(" | ");
  if (schema.enum) return schema.enum.join(" | ");
  if (schema.items) return `list of ${typeName(schema.items)}`;
  return schema.contentMediaType ? "file" : (schema.type ?? "any");
}
