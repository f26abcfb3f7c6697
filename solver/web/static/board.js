// The board's squares and coordinates, and its cursor. It is one tab stop.
// The squares are made anew only for a new size or shape, so that no click is lost to a redrawing.

import { byId, element, label, shape } from "./dom.js";
import * as play from "./play.js";
import { fileLetter, hasChessNames, nameOf, padded } from "./squares.js";
import { boundsOf, cellsOf, centreOf, outlineOf, reachOf, shifted } from "./tiling.js";
import * as tools from "./tools.js";

// As changes of layer, row and column.
const STEPS = { ArrowLeft: [0, 0, -1], ArrowRight: [0, 0, 1], ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0], PageUp: [-1, 0, 0], PageDown: [1, 0, 0] };

const SHADES = ["light", "dark", "middling"];

const board = byId("board");
let sides = [];
let geometry = null;
let cursor = [];

const mode = () => (play.isPlaying() ? play : tools); // what a click or a key is given to
const range = (length) => Array.from({ length }, (_, index) => index);
export const cellOf = (square) => byId(`square-${square.join("-")}`);

function cell(layer, row, column) {
  const square = [layer, row, column].slice(-sides.length);
  const corners = outlineOf(geometry);
  const points = shifted(corners, centreOf(geometry, row, column));
  const made = shape("polygon", { id: `square-${square.join("-")}`, points, role: "gridcell" });
  const shades = corners.length / 2; // so that no two cells of one shade touch
  made.dataset.name = nameOf(square, sides);
  made.classList.add("square", SHADES[(layer + column + row * (shades - 1)) % shades]);
  made.onclick = ({ detail: clicks }) => clicks > 1 || (moveCursor(square), mode().useTool(square)); // a double click is one
  return made;
}

// Each with its place: before the first cell of its row, or after the last of its column.
function coordinates(rows, columns, distance) {
  const isChess = hasChessNames(sides);
  const lastRow = (column) => geometry.rows.findLastIndex((own) => own.includes(column));
  const below = range(columns).map((column) => [centreOf(geometry, lastRow(column) + distance, column), isChess ? fileLetter(column) : column]);
  const beside = range(sides.length > 1 ? rows : 0).map((row) => [centreOf(geometry, row, geometry.rows[row][0] - distance), isChess ? rows - row : row]);
  return [...below, ...beside];
}

function layerOf(layer, rows, columns) {
  const size = Math.min(0.5, 0.16 + Math.max(rows, columns) / 70 + (sides.length === 3 ? 0.1 : 0));
  const labels = coordinates(rows, columns, reachOf(geometry) + size);
  const points = [
    ...cellsOf(geometry).flatMap((at) => shifted(outlineOf(geometry, 1.36), centreOf(geometry, ...at))), // with room for a twist's arrows
    ...labels.flatMap(([at]) => shifted([[-size, -size], [size, size]], at)),
  ];
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const parts = points.map((point) => point[axis]);
    return [Math.min(...parts), Math.max(...parts) - Math.min(...parts)];
  });
  const picture = shape(
    "svg",
    { viewBox: `${left} ${top} ${width} ${height}`, role: "rowgroup" },
    ...geometry.rows.map((own, row) => shape("g", { role: "row" }, ...own.map((column) => cell(layer, row, column)))),
    shape("g", { class: "coordinates", "aria-hidden": true }, ...labels.map(([at, text]) => label(...at, size, text))),
    shape("clipPath", { id: `bounds-${layer}` }, shape("polygon", { points: boundsOf(geometry, rows, columns) })),
    shape("g", { class: "ink", "aria-hidden": true }),
  );
  const box = element("div", { className: "layer" }, sides.length === 3 ? `Layer ${layer}` : "", picture);
  box.style.setProperty("--columns", width);
  box.style.setProperty("--rows", height);
  return box;
}

// Returns, for each layer, the element to draw in.
export function showSquares(view) {
  const layout = (own, { tiling, rows }) => JSON.stringify([own, tiling, rows]);
  if (!geometry || layout(view.sides, view.geometry) !== layout(sides, geometry)) {
    ({ sides, geometry } = view);
    const [layers, rows, columns] = padded(sides, 1);
    board.replaceChildren(...range(layers).map((layer) => layerOf(layer, rows, columns)));
    board.classList.toggle("layered", layers > 1);
    moveCursor(nearest(sides.map(() => 0)));
  }
  return [...board.querySelectorAll(".ink")];
}

// The square itself, or else the closest one in its row.
function nearest(square) {
  const within = (at, least, most) => Math.max(least, Math.min(most, at));
  const [layer, row, column] = padded(square.map((at, axis) => within(at, 0, sides[axis] - 1)), 0);
  return [layer, row, within(column, geometry.rows[row][0], geometry.rows[row].at(-1))].slice(-sides.length);
}

function moveCursor(square) {
  cursor = square;
  mode().endNumber();
  board.querySelector(".cursor")?.classList.remove("cursor");
  cellOf(cursor).classList.add("cursor");
  board.setAttribute("aria-activedescendant", cellOf(cursor).id);
}

function onKey(event) {
  const isTyping = /^(\d|Backspace)$/.test(event.key);
  if (!isTyping && event.key !== "Shift") mode().endNumber(); // some keyboards need Shift for a digit
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in STEPS) {
    const step = STEPS[event.key].slice(-sides.length);
    moveCursor(nearest(cursor.map((at, axis) => at + step[axis])));
    cellOf(cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (event.key === " ") mode().useTool(cursor);
  else if (event.key === "Delete") mode().eraseAt(cursor);
  else if (event.key === "Escape") mode().dropTool();
  else if (event.key.toLowerCase() === "h" && play.isPlaying()) play.ask("hint");
  else if (isTyping) mode().typeOn(cursor, event.key);
  else return;
  event.preventDefault();
}

board.addEventListener("keydown", onKey);
board.addEventListener("blur", () => mode().endNumber());
