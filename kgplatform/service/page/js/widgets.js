// Small parts that several views use.

import { fill, h, svg } from "./dom.js";

const ICONS = {
  upload: "M12 16V4M7 9l5-5 5 5M4 16v3a1 1 0 0 0 1 1h14a1 1 0 0 0 1-1v-3",
  download: "M12 4v12M7 11l5 5 5-5M5 20h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  keep: "M5 12.5l4.5 4.5L19 7.5",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  discard: "M6 6l12 12M18 6L6 18",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** Shows `commands` in backticks as code. */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
export const empty = (title, text = "", ...more) => h("div.empty", h("h2", title), h("p", prose(text)), more);
export const problem = (error) => h("p.problem", { role: "alert" }, error.message);
export const spinner = (text = "Loading") =>
  h("div.empty.waiting", { role: "status" }, h("span.spinner"), text);

/** Returns a function that fills `element` with what it loads. Only the latest call gets to. */
export function loader(element, text) {
  let latest;
  return async (load) => {
    const call = (latest = {});
    const slow = setTimeout(() => call === latest && fill(element, spinner(text)), 150);
    let content;
    try {
      content = await load();
    } catch (error) {
      content = problem(error);
    }
    clearTimeout(slow);
    if (call === latest) fill(element, content);
  };
}

let groups = 0;

/** One of a few options, as radio buttons, which the arrow keys move between. */
export function choice(label, options, chosen, onChoose) {
  const name = `choice-${groups++}`;
  const option = ([value, text]) =>
    h(
      "label",
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChoose(value) }),
      text,
    );
  return h("div.choice", { role: "radiogroup", "aria-label": label }, Object.entries(options).map(option));
}

let toastTimer;

export function toast(text) {
  const element = fill(document.querySelector("#toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 4000);
}

export function dialog(title, ...content) {
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h("h2", title),
    content,
  );
  document.body.append(element);
  element.showModal();
  return element;
}
