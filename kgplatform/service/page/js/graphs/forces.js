// Places for the nodes of a small graph: links pull, all nodes push, and the same graph always looks the same.

const ROUNDS = 300;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Sets `x` and `y` of each node, with a link about 1 long. Links hold their nodes as `from` and `to`. */
export function arrange(nodes, links) {
  nodes.forEach((node, index) => {
    node.x = Math.sqrt(index + 0.5) * Math.cos(index * GOLDEN_ANGLE);
    node.y = Math.sqrt(index + 0.5) * Math.sin(index * GOLDEN_ANGLE);
  });
  for (let round = 0; round < ROUNDS; round++) {
    // Towards the middle, so that unconnected parts stay in sight.
    const forces = new Map(nodes.map((node) => [node, { x: -0.25 * node.x, y: -0.35 * node.y }]));
    const listed = [...forces.values()];
    for (let a = 0; a < nodes.length; a++) {
      for (let b = 0; b < a; b++) {
        const x = nodes[a].x - nodes[b].x,
          y = nodes[a].y - nodes[b].y;
        shift(listed[a], listed[b], x, y, 0.6 / (x * x + y * y + 1e-4));
      }
    }
    for (const { from, to } of links) {
      const x = from.x - to.x,
        y = from.y - to.y;
      // Weaker between hubs, which would else collapse into a knot.
      shift(forces.get(from), forces.get(to), x, y, -Math.hypot(x, y) / Math.min(from.degree, to.degree));
    }
    const longestStep = 0.8 * (1 - round / ROUNDS) ** 2;
    forces.forEach(({ x, y }, node) => {
      const scale = Math.min(0.3, longestStep / (Math.hypot(x, y) || 1));
      node.x += x * scale;
      node.y += y * scale;
    });
  }
}

function shift(one, other, x, y, strength) {
  one.x += x * strength;
  one.y += y * strength;
  other.x -= x * strength;
  other.y -= y * strength;
}
