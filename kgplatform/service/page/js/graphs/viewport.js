// Panning and zooming a drawing by pointer, wheel, buttons and keys.

import { h } from "../dom.js";
import { icon } from "../widgets.js";

const DRAG_PIXELS = 4;
const KEY_PIXELS = 60;

/**
 * `points` have x and y. Before each call of `redraw(width, height, zoom)` they get `left` and `top` on the screen.
 * With `stretch`, the two axes may be scaled differently to use the room.
 */
export function viewport(
  surface,
  points,
  redraw,
  { label, margin = [40, 40], stretch = 1, mostScale = Infinity },
) {
  const range = (axis) => [Math.min(...points.map((p) => p[axis])), Math.max(...points.map((p) => p[axis]))];
  const [[left, right], [top, bottom]] = [range("x"), range("y")];
  let zoom = 1,
    panX = 0,
    panY = 0,
    frame,
    grip;

  function draw() {
    frame = undefined;
    const { clientWidth: width, clientHeight: height } = element;
    if (!width) return;
    const room = (size, margin, span) =>
      Math.min(Math.max(size - 2 * margin, size / 2) / (span || 1), mostScale);
    const [across, down] = [room(width, margin[0], right - left), room(height, margin[1], bottom - top)];
    for (const point of points) {
      point.left =
        width / 2 + panX + (point.x - (left + right) / 2) * Math.min(across, down * stretch) * zoom;
      point.top = height / 2 + panY + (point.y - (top + bottom) / 2) * Math.min(across, down) * zoom;
    }
    redraw(width, height, zoom);
  }
  const update = () => (frame ??= requestAnimationFrame(draw));

  function pan(x, y) {
    [panX, panY] = [panX + x, panY + y];
    update();
  }

  /** About a point measured from the middle. */
  function zoomBy(factor, x = 0, y = 0) {
    factor = Math.min(Math.max(zoom * factor, 0.5), 60) / zoom;
    zoom *= factor;
    pan((panX - x) * (factor - 1), (panY - y) * (factor - 1));
  }

  function fit() {
    zoom = 1;
    pan(-panX, -panY);
  }

  const keys = {
    ArrowLeft: () => pan(KEY_PIXELS, 0),
    ArrowRight: () => pan(-KEY_PIXELS, 0),
    ArrowUp: () => pan(0, KEY_PIXELS),
    ArrowDown: () => pan(0, -KEY_PIXELS),
    "+": () => zoomBy(1.4),
    "=": () => zoomBy(1.4),
    "-": () => zoomBy(1 / 1.4),
    0: fit,
  };
  const button = (name, title, onclick) => h("button", { title, "aria-label": title, onclick }, icon(name));
  const element = h(
    "div.viewport",
    { tabindex: 0, role: "group", "aria-label": label },
    surface,
    h(
      "div.zoom",
      button("plus", "Zoom in", keys["+"]),
      button("minus", "Zoom out", keys["-"]),
      button("fit", "Show all", fit),
    ),
  );
  element.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const box = element.getBoundingClientRect();
      zoomBy(
        Math.exp(-event.deltaY / 400),
        event.x - box.x - box.width / 2,
        event.y - box.y - box.height / 2,
      );
    },
    { passive: false },
  );
  surface.addEventListener("pointerdown", ({ x, y }) => (grip = { x, y, moved: false }));
  surface.addEventListener("pointermove", ({ x, y, buttons, pointerId }) => {
    if (!grip || !buttons || (!grip.moved && Math.hypot(x - grip.x, y - grip.y) < DRAG_PIXELS)) return;
    surface.setPointerCapture(pointerId);
    pan(x - grip.x, y - grip.y);
    grip = { x, y, moved: true };
  });
  // The end of a drag is not a click.
  surface.addEventListener("click", (event) => grip?.moved && event.stopImmediatePropagation(), true);
  new ResizeObserver(draw).observe(element);
  return { element, update };
}
