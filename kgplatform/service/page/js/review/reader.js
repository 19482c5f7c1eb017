// The paper beside its draft: its pages or else its text, with the evidence marked.

import { fill, h } from "../dom.js";
import { count } from "../format.js";

const TAGS = { title: "h1", heading: "h2" };

/** `sections` names the section of each remark, and `onPick` hears the remark whose mark was clicked. */
export function reader(view, sections, onPick) {
  const paper = view.pages.length ? pages(view, sections, onPick) : text(view, sections);
  const element = h("div.reader", { tabindex: 0, role: "region", "aria-label": "The paper" }, paper.content);
  return {
    element,
    setDiscarded: paper.setDiscarded,
    show(remark, piece = view.places[remark].findIndex(Boolean)) {
      const mark = paper.highlight(remark, piece);
      if (!mark) return;
      // Not scrollIntoView, which would interrupt the list's scrolling to the comment.
      const below = mark.getBoundingClientRect().top - element.getBoundingClientRect().top;
      element.scrollTo({ top: element.scrollTop + below - element.clientHeight * 0.4 });
    },
  };
}

function pages({ pages, page_count, places }, sections, onPick) {
  const sheets = new Map(pages.map((page) => [page.number, { ...page, element: sheet(page) }]));
  const mark = ({ page, boxes }, remark) => {
    const { element, width, height } = sheets.get(page);
    const share = (part, whole) => `${(100 * part) / whole}%`;
    const lines = boxes.map(([left, top, right, bottom]) =>
      h(`div.mark.${sections[remark]}`, {
        onclick: () => onPick(remark),
        style: {
          left: share(left, width),
          top: share(top, height),
          width: share(right - left, width),
          height: share(bottom - top, height),
        },
      }),
    );
    element.querySelector(".marks").append(...lines);
    return lines;
  };
  const marks = places.map((pieces, remark) => pieces.map((place) => (place ? mark(place, remark) : [])));
  const missing = page_count - pages.length;
  return {
    content: [
      [...sheets.values()].map(({ element }) => element),
      missing > 0 && h("p.empty", `Not shown: ${count(missing, "later page")} without evidence.`),
    ],
    setDiscarded: (remark, is) =>
      marks[remark].flat().forEach((line) => line.classList.toggle("discarded", is)),
    highlight(remark, piece) {
      marks.forEach((pieces, other) =>
        pieces.flat().forEach((line) => line.classList.toggle("current", other === remark)),
      );
      return marks[remark][piece]?.[0];
    },
  };
}

const sheet = ({ number, width, height, jpeg }) =>
  h(
    "div.sheet",
    { style: { "aspect-ratio": `${width} / ${height}` }, "data-page": number },
    h("img", {
      src: `data:image/jpeg;base64,${jpeg}`,
      alt: `Page ${number}`,
      decoding: "async",
      draggable: "false",
    }),
    h("div.marks"),
  );

function text({ passages, places }, sections) {
  const blocks = passages.map(({ kind, text }) => h(`${TAGS[kind] ?? "p"}.${kind}`, text));
  let marked;
  return {
    content: h("div.sheet.plain", blocks),
    setDiscarded() {},
    highlight(remark, piece) {
      if (marked !== undefined) fill(blocks[marked], passages[marked].text);
      const place = places[remark][piece];
      marked = place?.passage;
      if (!place) return undefined;
      const whole = passages[marked].text;
      const start = whole.indexOf(place.quote);
      const [from, to] = start < 0 ? [0, whole.length] : [start, start + place.quote.length];
      const mark = h(`mark.current.${sections[remark]}`, whole.slice(from, to));
      fill(blocks[marked], whole.slice(0, from), mark, whole.slice(to));
      return mark;
    },
  };
}
