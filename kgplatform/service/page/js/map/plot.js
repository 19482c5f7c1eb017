// The papers as dots on a canvas, with the titles of the most cited.

import { h } from "../dom.js";
import { clipped } from "../format.js";
import { UNKNOWN } from "../graphs/colours.js";
import { spaceKeeper, viewport } from "../graphs/viewport.js";

const MOST_TITLES = 22;
const REACH_PIXELS = 12;

/** Draws papers with their `colour`, faintly if `isFaded`. `onPoint` hears the paper under the pointer. */
export function plot(papers, { onPoint, onOpen }) {
  const canvas = h("canvas");
  const pen = canvas.getContext("2d");
  const byCitations = papers.toSorted((a, b) => b.cited_by - a.cited_by);
  const smallest = Math.min(6, 1.3 + 35 / Math.sqrt(papers.length));
  let pointed;

  function redraw(width, height, zoom) {
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const { color: ink, backgroundColor: ground, fontFamily } = getComputedStyle(canvas);
    const radius = (paper) => (smallest + Math.sqrt(paper.cited_by) / 5) * zoom ** 0.3;
    const circle = (paper, more = 0) => {
      pen.beginPath();
      pen.arc(paper.left, paper.top, radius(paper) + more, 0, 2 * Math.PI);
    };
    const isBehind = (paper) => paper.isFaded || paper.colour === UNKNOWN;
    for (const paper of [
      ...byCitations.filter(isBehind),
      ...byCitations.filter((paper) => !isBehind(paper)),
    ]) {
      Object.assign(pen, {
        fillStyle: paper.colour,
        globalAlpha: paper.isFaded ? 0.08 : isBehind(paper) ? 0.45 : 0.82,
      });
      circle(paper);
      pen.fill();
    }
    Object.assign(pen, {
      globalAlpha: 1,
      font: `500 12px ${fontFamily}`,
      textAlign: "center",
      lineJoin: "round",
    });
    Object.assign(pen, { fillStyle: ink, strokeStyle: ground, lineWidth: 4 });
    const take = spaceKeeper(width, height);
    let titles = 0;
    for (const paper of byCitations.filter((paper) => paper.title && !paper.isFaded)) {
      const [title, top] = [clipped(paper.title, 36), paper.top - radius(paper) - 5];
      const [across, down] = [title.length * 6.4 + 12, papers.length > 200 ? 50 : 16];
      if (!take(paper.left - across / 2, top - 12, across, down)) continue;
      pen.strokeText(title, paper.left, top);
      pen.fillText(title, paper.left, top);
      if (++titles === MOST_TITLES) break;
    }
    if (pointed) {
      Object.assign(pen, { strokeStyle: ink, lineWidth: 2 });
      circle(pointed, 3);
      pen.stroke();
    }
  }

  function point(paper) {
    if (paper === pointed) return;
    canvas.classList.toggle("pointing", Boolean((pointed = paper)));
    onPoint(paper);
    view.update();
  }

  function under({ offsetX, offsetY }) {
    let nearest,
      least = REACH_PIXELS;
    for (const paper of papers) {
      const distance = Math.hypot(paper.left - offsetX, paper.top - offsetY);
      if (distance < least && !paper.isFaded) [nearest, least] = [paper, distance];
    }
    return nearest;
  }

  const view = viewport(canvas, papers, redraw, {
    label: "Map of the library",
    margin: [110, 40],
    stretch: 1.35,
  });
  canvas.addEventListener("pointermove", (event) => event.buttons || point(under(event)));
  canvas.addEventListener("pointerleave", () => point(undefined));
  canvas.addEventListener("click", (event) => under(event) && onOpen(under(event)));
  return { ...view, point };
}
