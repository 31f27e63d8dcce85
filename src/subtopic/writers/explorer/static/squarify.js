// The squarified treemap layout of Bruls, Huizing and van Wijk (2000).

/** A rectangle for each size. The sizes are positive, the largest first. */
export function squarify(sizes, bounds) {
  const free = { ...bounds };
  const scale = (free.width * free.height) / sizes.reduce((sum, size) => sum + size, 0);
  const areas = sizes.map((size) => size * scale);
  const rectangles = [];
  while (rectangles.length < areas.length) {
    const [along, length, across, depth] =
      free.width >= free.height ? ["y", "height", "x", "width"] : ["x", "width", "y", "height"];
    const row = bestRow(areas.slice(rectangles.length), free[length]);
    const thickness = row.reduce((sum, area) => sum + area, 0) / free[length];
    let offset = free[along];
    for (const area of row) {
      rectangles.push({ [along]: offset, [length]: area / thickness, [across]: free[across], [depth]: thickness });
      offset += area / thickness;
    }
    free[across] += thickness;
    free[depth] -= thickness;
  }
  return rectangles;
}

/** The first areas, for as long as one more makes the most elongated of them squarer. */
function bestRow(areas, side) {
  let sum = 0;
  let best = Infinity;
  for (const [place, area] of areas.entries()) {
    sum += area;
    const squared = (sum / side) ** 2;
    const worst = Math.max(areas[0] / squared, squared / area);
    if (worst > best) return areas.slice(0, place);
    best = worst;
  }
  return areas;
}
