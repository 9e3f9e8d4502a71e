// Where everything stands in the drawing.

const TYPED_PITCH = 48; // pixels
const WIDTHS = { line: 0.68, path: 0.24 }; // of the pitch
const MARGIN = 1; // pitches around the outer cells' centres
const STUB = 0.55; // pitches that a wrapping word runs on past the edge

export function sceneOf(puzzle) {
  const { grid, rules } = puzzle.answer;
  const pitch = puzzle.picture?.pitch ?? TYPED_PITCH;
  const evenly = () => grid.map((tiles, y) => tiles.map((_, x) => [(x + MARGIN) * pitch, (y + MARGIN) * pitch]));
  const centres = puzzle.centres ?? evenly();
  const size = puzzle.picture?.size ?? [grid[0].length, grid.length].map((cells) => (cells - 1 + 2 * MARGIN) * pitch);
  return {
    pitch,
    centres,
    size,
    width: WIDTHS[rules] * pitch,
    around: boxAround(centres.flat(), MARGIN * pitch, size),
    isPicture: Boolean(puzzle.picture),
    shy: puzzle.showsOneWord,
    runsOf: (cells) => runsOf(cells, centres, pitch),
  };
}

function boxAround(points, margin, size) {
  const [[left, right], [top, bottom]] = size.map((limit, axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.max(0, Math.min(...values) - margin), Math.min(limit, Math.max(...values) + margin)];
  });
  return [left, top, right - left, bottom - top];
}

/** A word's points. It is one run, but for a word that leaves by one edge and comes back by the other. */
function runsOf(cells, centres, pitch) {
  const runs = [[]];
  cells.forEach(([row, column], at) => {
    const point = centres[row][column];
    const jump = at ? [column - cells[at - 1][1], row - cells[at - 1][0]] : [0, 0];
    if (jump.some((step) => Math.abs(step) > 1)) {
      const onward = jump.map((step) => (Math.abs(step) > 1 ? -Math.sign(step) : step) * STUB * pitch);
      runs.at(-1).push(runs.at(-1).at(-1).map((value, axis) => value + onward[axis]));
      runs.push([point.map((value, axis) => value - onward[axis])]);
    }
    runs.at(-1).push(point);
  });
  return runs;
}
