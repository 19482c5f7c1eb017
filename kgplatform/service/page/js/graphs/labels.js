// Finding room for labels, first come, first served.

const LETTER_PIXELS = 6.4;

/** Returns a function that tells whether a box is still free, and takes it if so. */
export function spaceKeeper(width, height) {
  const taken = [];
  return (x, y, across, down, force = false) => {
    const isInside = x >= 0 && y >= 0 && x + across <= width && y + down <= height;
    const overlaps = ([a, b, c, d]) => x < a + c && a < x + across && y < b + d && b < y + down;
    return (force || (isInside && !taken.some(overlaps))) && taken.push([x, y, across, down]) > 0;
  };
}

export const takeDot = (take, { left, top, radius }) =>
  take(left - radius, top - radius, 2 * radius, 2 * radius, true);

/** Where `text` fits beside a dot: its offset from the dot and its alignment; or undefined. */
export function besideDot(take, { left, top, radius }, text) {
  const width = text.length * LETTER_PIXELS;
  const gap = radius + 4;
  const sides = [
    { x: gap, y: 0, align: "start", before: 0 },
    { x: -gap, y: 0, align: "end", before: width },
    { x: 0, y: gap + 7, align: "middle", before: width / 2 },
    { x: 0, y: -gap - 7, align: "middle", before: width / 2 },
  ];
  return sides.find(({ x, y, before }) => take(left + x - before, top + y - 7, width, 14));
}

/** Only above the dot, and with a wide berth, for labels that stand among thousands of dots. */
export function aboveDot(take, { left, top, radius }, text) {
  const width = text.length * LETTER_PIXELS + 12;
  return take(left - width / 2, top - radius - 17, width, 50)
    ? { x: 0, y: -radius - 9, align: "middle" }
    : undefined;
}
