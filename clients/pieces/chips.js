import { h } from "../view/dom.js";

const RADIUS = 20;
const TILT = 8; // The short radius of a chip seen from across the table.
const THICKNESS = 5;
const COLUMN = 8;
// Where each column stands, in the order that they fill: the front row, then behind and between.
// biome-ignore format: one line
const PLACES = [[0, 0], [41, 0], [20.5, -14], [61.5, -14], [82, 0], [41, -28]];
const MOST = COLUMN * PLACES.length;

const EDGE = `M${-RADIUS} 0v${THICKNESS}a${RADIUS} ${TILT} 0 0 0 ${2 * RADIUS} 0v${-THICKNESS}z`;

/**
 * @param {number} angle In radians, from the front of the chip.
 * @param {number} drop
 */
function onRim(angle, drop) {
  const seen = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, angle));
  return `${(RADIUS * Math.sin(seen)).toFixed(1)} ${(TILT * Math.cos(seen) + drop).toFixed(1)}`;
}

/** @param {number} turn How far the chip is turned, so that the inlays of a column do not line up. */
const inlays = (turn) =>
  [-2, -1, 0, 1]
    .map((step) => (step + turn) * (Math.PI / 3))
    .map((from) => `M${onRim(from, 0)}v${THICKNESS}L${onRim(from + 0.36, THICKNESS)}v${-THICKNESS}z`)
    .join("");

/** @param {number} index */
function chip(index) {
  const [x, y] = PLACES[Math.floor(index / COLUMN)];
  const lean = ((index * 7) % 5) * 0.4 - 0.8;
  return h(
    "g",
    { key: index, transform: `translate(${x + lean} ${y - (index % COLUMN) * THICKNESS})` },
    h(
      "g.chip",
      { style: { "--place": index % COLUMN } },
      h("path.chip-edge", { d: EDGE }),
      h("path.chip-inlay", { d: inlays((index * 0.37) % 1) }),
      h("path.chip-shade", { d: EDGE }),
      h("ellipse.chip-face", { rx: RADIUS, ry: TILT }),
      h("ellipse.chip-rim", { rx: RADIUS - 2.2, ry: TILT - 1, pathLength: 36 }),
      h("ellipse.chip-centre", { rx: RADIUS / 2, ry: TILT / 2 }),
    ),
  );
}

// Chips are most of a page's elements. Described once, they are passed over in later drawings.
const CHIPS = Array.from({ length: MOST }, (_, index) => chip(index));

/**
 * A pile of chips, which stops growing at 48. It is only a picture: put the number beside it.
 * Size it with `--chip-size` (one chip's width) and colour it with `--chip`.
 * @param {number} chips
 * @param {string} [name] Where `flyChips` finds it.
 */
export function pile(chips, name) {
  const shown = Math.min(chips, MOST);
  const columns = PLACES.slice(0, Math.max(1, Math.ceil(shown / COLUMN)));
  const width = Math.max(...columns.map(([x]) => x)) + 2 * RADIUS + 4;
  const heights = columns.map(([, y], column) => -y + Math.min(COLUMN, shown - column * COLUMN) * THICKNESS);
  const top = Math.max(...heights, THICKNESS) + TILT - THICKNESS + 1;
  const height = top + TILT + THICKNESS + 4;
  const backToFront = Array.from({ length: shown }, (_, index) => index).sort(
    (a, b) => PLACES[Math.floor(a / COLUMN)][1] - PLACES[Math.floor(b / COLUMN)][1] || a - b,
  );
  return h(
    "svg.pile",
    {
      viewBox: `${-RADIUS - 2} ${-top} ${width} ${height}`,
      style: { "--chips-wide": width / (2 * RADIUS) },
      "data-pile": name,
      "aria-hidden": true,
    },
    columns.map(([x, y]) =>
      h(shown ? "ellipse.pile-shadow" : "ellipse.pile-empty", {
        cx: x,
        cy: y + THICKNESS + 1,
        rx: RADIUS + 1,
        ry: TILT + 1,
      }),
    ),
    backToFront.map((index) => CHIPS[index]),
  );
}
