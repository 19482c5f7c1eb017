// Building elements. Strings always become text nodes, so a paper's HTML is never parsed.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** h("p.muted", {title: "..."}, "text", child); the attributes may be left out. */
export const h = builder((tag) => document.createElement(tag));
export const svg = builder((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

function builder(create) {
  return (selector, ...rest) => {
    const [tag, ...classes] = selector.split(".");
    const element = create(tag);
    element.classList.add(...classes);
    return filled(element, rest[0]?.constructor === Object ? rest.shift() : {}, rest);
  };
}

export const link = (view, parameters) => `#/${view}?${new URLSearchParams(parameters)}`;
export const paperLink = (id, text) => h("a", { href: link("paper", { id }) }, text || id);
