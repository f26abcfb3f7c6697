// The board's squares and coordinates, and its cursor. It is one tab stop.
// The squares are made anew only for a new size, so that no click is lost to a redrawing.

import { byId, element, label, shape } from "./dom.js";
import { fileLetter, hasChessNames, nameOf, padded, same } from "./squares.js";
import { dropTool, endNumber, eraseAt, typeOn, useTool } from "./tools.js";

// As changes of layer, row and column.
const STEPS = { ArrowLeft: [0, 0, -1], ArrowRight: [0, 0, 1], ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0], PageUp: [-1, 0, 0], PageDown: [1, 0, 0] };

const board = byId("board");
let sides = [];
let cursor = [];

const range = (length) => Array.from({ length }, (_, index) => index);
export const cellOf = (square) => byId(`square-${square.join("-")}`);

function cell(layer, row, column) {
  const square = [layer, row, column].slice(-sides.length);
  const made = shape("rect", { id: `square-${square.join("-")}`, x: column, y: row, width: 1, height: 1, role: "gridcell" });
  made.dataset.name = nameOf(square, sides);
  made.classList.add("square", (layer + row + column) % 2 ? "dark" : "light");
  made.onclick = () => (moveCursor(square), useTool(square));
  return made;
}

function coordinates(rows, columns, size) {
  const isChess = hasChessNames(sides);
  const below = range(columns).map((column) => label(column + 0.5, rows + size, size, isChess ? fileLetter(column) : column));
  const beside = range(sides.length > 1 ? rows : 0).map((row) => label(-size, row + 0.5, size, isChess ? rows - row : row));
  return shape("g", { class: "coordinates", "aria-hidden": true }, ...below, ...beside);
}

function layerOf(layer, rows, columns) {
  const size = Math.min(0.5, 0.16 + Math.max(rows, columns) / 70 + (sides.length === 3 ? 0.1 : 0));
  const [width, height] = [columns + 2 * size + 0.1, rows + 2 * size + 0.1];
  const picture = shape(
    "svg",
    { viewBox: `${-2 * size} -0.1 ${width} ${height}`, role: "rowgroup" },
    ...range(rows).map((row) => shape("g", { role: "row" }, ...range(columns).map((column) => cell(layer, row, column)))),
    coordinates(rows, columns, size),
    shape("svg", { class: "ink", width: columns, height: rows, "aria-hidden": true }),
  );
  const box = element("div", { className: "layer" }, sides.length === 3 ? `Layer ${layer}` : "", picture);
  box.style.setProperty("--columns", width);
  box.style.setProperty("--rows", height);
  return box;
}

// Returns, for each layer, the element to draw in.
export function showSquares(wanted) {
  if (!same(wanted, sides)) {
    sides = wanted;
    const [layers, rows, columns] = padded(sides, 1);
    board.replaceChildren(...range(layers).map((layer) => layerOf(layer, rows, columns)));
    board.classList.toggle("layered", layers > 1);
    moveCursor(sides.map(() => 0));
  }
  return [...board.querySelectorAll(".ink")];
}

function moveCursor(square) {
  cursor = square;
  endNumber();
  board.querySelector(".cursor")?.classList.remove("cursor");
  cellOf(cursor).classList.add("cursor");
  board.setAttribute("aria-activedescendant", cellOf(cursor).id);
}

function onKey(event) {
  const isTyping = /^(\d|Backspace)$/.test(event.key);
  if (!isTyping && event.key !== "Shift") endNumber(); // some keyboards need Shift for a digit
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in STEPS) {
    const step = STEPS[event.key].slice(-sides.length);
    moveCursor(cursor.map((at, axis) => Math.max(0, Math.min(sides[axis] - 1, at + step[axis]))));
    cellOf(cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (event.key === " ") useTool(cursor);
  else if (event.key === "Delete") eraseAt(cursor);
  else if (event.key === "Escape") dropTool();
  else if (isTyping) typeOn(cursor, event.key);
  else return;
  event.preventDefault();
}

board.addEventListener("keydown", onKey);
board.addEventListener("blur", endNumber);
