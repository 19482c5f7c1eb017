// Colouring the map's papers by one of their properties.

import { h } from "../dom.js";
import { clipped, number, sentence } from "../format.js";
import { CATEGORIES, RAMP, UNKNOWN, ramp } from "../graphs/colours.js";
import { swatch } from "../graphs/network.js";

const MOST_CATEGORIES = 8;
const DECISIONS = { accept: CATEGORIES[2], reject: CATEGORIES[7], workshop: CATEGORIES[1] };

/** Sets each paper's `colour`, and returns the legend. */
export function colourBy(property, papers) {
  const known = papers.filter((paper) => paper[property] != null);
  papers.forEach((paper) => (paper.colour = UNKNOWN));
  const entries = known.length ? (property === "year" ? byYear(known) : byCategory(property, known)) : [];
  const rest = papers.filter((paper) => paper.colour === UNKNOWN).length;
  const hasOthers = rest > papers.length - known.length;
  return [entries, rest > 0 && counted(UNKNOWN, hasOthers ? "Other or unknown" : "Unknown", rest)];
}

const counted = (colour, name, papers) =>
  swatch(colour, h("span.grow", name), h("span.muted", number(papers)));

function byYear(papers) {
  const years = papers.map((paper) => paper.year).sort((a, b) => a - b);
  // A few classics would otherwise leave one colour for all the rest.
  const [first, last] = [years[Math.floor(years.length * 0.1)], years[Math.floor(years.length * 0.998)]];
  for (const paper of papers)
    paper.colour = ramp(Math.min(1, Math.max(0, (paper.year - first) / (last - first || 1))));
  const gradient = h("span.ramp.grow", { style: { background: `linear-gradient(to right, ${RAMP})` } });
  return h("li", `${years[0] < first ? "≤ " : ""}${first}`, gradient, String(last));
}

function byCategory(property, papers) {
  const groups = [...Map.groupBy(papers, (paper) => String(paper[property]).toLowerCase())].sort(
    (a, b) => b[1].length - a[1].length,
  );
  return groups.slice(0, MOST_CATEGORIES).map(([name, members], index) => {
    const colour = (property === "decision" && DECISIONS[name]) || CATEGORIES[index];
    members.forEach((paper) => (paper.colour = colour));
    return counted(colour, clipped(sentence(String(members[0][property])), 70), members.length);
  });
}
