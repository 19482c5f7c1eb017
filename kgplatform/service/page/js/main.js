// Shows the view that the address names. Views stay alive when left, so a review survives a search.

import { apiView } from "./console/reference.js";
import { consoleView } from "./console/view.js";
import { link } from "./dom.js";
import { paperView } from "./library/paper.js";
import { libraryView } from "./library/view.js";
import { mapView } from "./map/view.js";
import { reviewView } from "./review/view.js";

const VIEWS = {
  review: reviewView,
  library: libraryView,
  paper: paperView,
  map: mapView,
  console: consoleView,
  api: apiView,
};
const opened = new Map();
const search = document.querySelector("#search");

function addressed() {
  const [, name, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  return [Object.hasOwn(VIEWS, name) ? name : "review", Object.fromEntries(new URLSearchParams(query))];
}

function route() {
  const [name, parameters] = addressed();
  if (!opened.has(name)) {
    opened.set(name, VIEWS[name]());
    document.querySelector("main").append(opened.get(name).element);
  }
  opened.forEach((view, other) => (view.element.hidden = other !== name));
  for (const tab of document.querySelectorAll(".top nav a")) {
    tab.ariaCurrent = tab.hash === `#/${name === "paper" ? "library" : name}` ? "page" : null;
  }
  if (name === "library") search.q.value = parameters.q ?? "";
  opened.get(name).show?.(parameters);
}

search.addEventListener("submit", (event) => {
  event.preventDefault();
  const [name, parameters] = addressed();
  location.hash = link("library", { ...(name === "library" && parameters), q: search.q.value.trim() });
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input:not([type=radio]), textarea, dialog")) {
    event.preventDefault();
    search.q.select();
  }
});
// A file dropped on the page would otherwise replace it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("hashchange", route);
route();
