// The geometry of a paper's structure: a row for each section, along which its elements stand in reading order.

export const PAPER = -1;
export const LABELS = 230;
const GUTTER = LABELS + 50;
const INDENT = 26;
const ROW = 58;
const STEP = 46;
const SMALLEST_STEP = 15;

/** Sets `x` and `y` of each element, and returns the size of the drawing. */
export function placeElements(elements, edges, width) {
  const parents = new Map(
    edges
      .filter((edge) => edge.relation === "PARENT_OF" && !edge.inferred)
      .map((edge) => [edge.tail, edge.head]),
  );
  const rows = new Map();
  for (const element of elements) {
    const parent = rows.get(parents.get(element.position) ?? PAPER);
    if (element.position === PAPER || element.kind === "Section") {
      const depth = parent ? Math.min(parent.depth + 1, 4) : 0;
      Object.assign(element, { x: GUTTER + depth * INDENT, y: (rows.size + 0.8) * ROW, isRow: true });
      rows.set(element.position, { y: element.y, depth, members: [] });
    } else {
      parent.members.push(element);
    }
  }
  const most = (measure) => Math.max(...[...rows.values()].map(measure));
  const start = GUTTER + most((row) => row.depth) * INDENT + 70;
  const longest = most((row) => row.members.length);
  const step = Math.max(
    SMALLEST_STEP,
    Math.min(STEP * (longest < 8 ? 1.8 : 1), (width - start - 40) / longest),
  );
  rows.forEach(({ y, members }) =>
    members.forEach((member, index) => Object.assign(member, { x: start + index * step, y })),
  );
  return { width: Math.max(width, start + longest * step + 30), height: (rows.size + 0.6) * ROW };
}

/** Each relation bends its own way, so that two between the same elements can both be seen. */
export function curve(from, to, relation) {
  const across = to.x - from.x,
    down = to.y - from.y;
  const through = (x, y) => `M${from.x},${from.y}Q${x},${y} ${to.x},${to.y}`;
  const middle = [from.x + across / 2, from.y + down / 2];
  if (relation === "PARENT_OF" && to.isRow)
    return `M${from.x},${from.y}V${to.y - 14}Q${from.x},${to.y} ${from.x + 14},${to.y}H${to.x}`;
  if (relation === "PARENT_OF") return through(middle[0], from.y - Math.min(16 + across / 10, 54));
  if (relation === "LEADS") return through(middle[0] + (down ? 34 : 0), middle[1]);
  if (!down) return through(middle[0], from.y + Math.min(24 + Math.abs(across) / 6, 50));
  return through(Math.max(from.x, to.x) + Math.min(30 + Math.abs(down) / 4, 130), middle[1]);
}
