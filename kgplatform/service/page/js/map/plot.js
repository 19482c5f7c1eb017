// The papers as dots on a canvas, with the titles of the most cited.

import { h } from "../dom.js";
import { clipped } from "../format.js";
import { UNKNOWN } from "../graphs/colours.js";
import { aboveDot, besideDot, spaceKeeper, takeDot } from "../graphs/labels.js";
import { viewport } from "../graphs/viewport.js";

const MOST_TITLES = 24;
// With up to this many dots in sight, no title may cover one.
const FEW_DOTS = 150;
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
    const inSight = byCitations.filter(
      ({ left, top }) => left > 0 && left < width && top > 0 && top < height,
    );
    inSight.forEach((paper) => (paper.radius = (smallest + Math.sqrt(paper.cited_by) / 5) * zoom ** 0.3));
    drawDots(pen, inSight);
    const style = getComputedStyle(canvas);
    drawTitles(
      pen,
      inSight.filter((paper) => !paper.isFaded),
      spaceKeeper(width, height),
      style,
    );
    if (inSight.includes(pointed)) {
      Object.assign(pen, { strokeStyle: style.color, lineWidth: 2 });
      circle(pen, pointed, 3);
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

function circle(pen, { left, top, radius }, margin = 0) {
  pen.beginPath();
  pen.arc(left, top, radius + margin, 0, 2 * Math.PI);
}

function drawDots(pen, papers) {
  const isBehind = (paper) => paper.isFaded || paper.colour === UNKNOWN;
  for (const paper of [...papers.filter(isBehind), ...papers.filter((paper) => !isBehind(paper))]) {
    Object.assign(pen, { fillStyle: paper.colour, globalAlpha: paper.isFaded ? 0.08 : 0.82 });
    circle(pen, paper);
    pen.fill();
  }
  pen.globalAlpha = 1;
}

function drawTitles(pen, papers, take, { color, backgroundColor, fontFamily }) {
  Object.assign(pen, {
    font: `500 12px ${fontFamily}`,
    textBaseline: "middle",
    lineJoin: "round",
    lineWidth: 4,
  });
  Object.assign(pen, { fillStyle: color, strokeStyle: backgroundColor });
  const isSparse = papers.length <= FEW_DOTS;
  if (isSparse) papers.forEach((paper) => takeDot(take, paper));
  let titles = 0;
  for (const paper of papers.filter((paper) => paper.title)) {
    const title = clipped(paper.title, 36);
    const side = (isSparse ? besideDot : aboveDot)(take, paper, title);
    if (!side) continue;
    pen.textAlign = side.align === "middle" ? "center" : side.align;
    pen.strokeText(title, paper.left + side.x, paper.top + side.y);
    pen.fillText(title, paper.left + side.x, paper.top + side.y);
    if (++titles === MOST_TITLES && !isSparse) break;
  }
}
