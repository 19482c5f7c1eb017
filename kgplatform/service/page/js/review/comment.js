// One comment of a draft, which a person keeps, edits or discards.

import { fill, h, paperLink } from "../dom.js";
import { clipped, dotted, sentence } from "../format.js";
import { icon } from "../widgets.js";

export function commentCard(section, remark, places, { select, move, changed }) {
  const text = h("div.text", remark.text);
  const action = (name, onclick) =>
    h(`button.quiet.${name}`, { onclick }, icon(name), h("span", sentence(name)));
  const keep = action("keep", () => toggle("kept"));
  const discard = action("discard", () => toggle("discarded"));
  const tag = (section === "findings" || remark.kind === "opinion") && h("span.tag", sentence(remark.kind));

  const piece = (evidence, index) => {
    if (evidence.paper_id)
      return h("li", h("span.where", "In the library"), paperLink(evidence.paper_id, evidence.quote));
    const where = dotted(
      evidence.page && `p. ${evidence.page}`,
      evidence.place && clipped(evidence.place, 28),
    );
    const content = [h("span.where", where || "Quotation"), h("q", evidence.quote)];
    return h("li", places[index] ? h("button", { onclick: () => select(index) }, content) : content);
  };

  const keys = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    k: () => toggle("kept") && move(1),
    d: () => toggle("discarded") && move(1),
    e: edit,
  };
  const onkeydown = (event) => {
    const act = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!act || event.target.matches("textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  };
  // A click counts as well as focus, to come back to the evidence after scrolling away.
  const onclick = (event) => event.target.closest("button, a, textarea") || select();

  const element = h(
    "article.comment",
    { tabindex: 0, onkeydown, onclick, onfocusin: () => element.ariaCurrent || select() },
    text,
    h("ul.evidence", remark.evidence.map(piece)),
    h("div.actions", keep, action("edit", edit), discard, tag),
  );
  const card = {
    element,
    section,
    remark,
    state: "open",
    setCurrent: (is) => (element.ariaCurrent = is ? "true" : null),
  };

  function setState(state) {
    element.dataset.state = card.state = state;
    keep.ariaPressed = state === "kept";
    discard.ariaPressed = state === "discarded";
  }

  /** Whether the comment is now in that state. */
  function toggle(state) {
    setState(card.state === state ? "open" : state);
    changed();
    return card.state === state;
  }

  function edit() {
    const area = h("textarea", { rows: 4, "aria-label": "The comment" }, card.remark.text);
    area.addEventListener("blur", () => {
      // Switching to another window is not the end of an edit.
      if (document.activeElement === area) return;
      const edited = area.value.trim();
      if (edited && edited !== card.remark.text) {
        card.remark = { ...remark, text: edited };
        setState("kept");
        changed();
      }
      fill(text, card.remark.text);
    });
    area.addEventListener("keydown", (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape") area.value = card.remark.text;
      element.focus();
    });
    fill(text, area, h("p.muted", "Enter saves · Esc cancels"));
    area.focus();
    area.setSelectionRange(area.value.length, area.value.length);
  }

  setState("open");
  return card;
}
