// What is drawn on the squares: the instance's marks, and the answer up to some step.

import { cellOf, showSquares } from "./board.js";
import { label, shape } from "./dom.js";
import { conflicts } from "./marks.js";
import { nameOf, padded } from "./squares.js";

class Pen {
  constructor(sides) {
    this.layers = showSquares(sides);
    this.sides = padded(sides, 1);
    for (const layer of this.layers) layer.replaceChildren();
  }

  // Draws with the square's centre as the origin.
  at(square, tag, attributes, ...children) {
    const [layer, row, column] = padded(square, 0);
    this.layers[layer].append(shape(tag, { ...attributes, transform: `translate(${column + 0.5} ${row + 0.5})` }, ...children));
  }

  box(square, kind, reach = 0.5) {
    this.at(square, "rect", { class: kind, x: -reach, y: -reach, width: 2 * reach, height: 2 * reach });
  }

  number(square, kind, text) {
    this.at(square, "circle", { class: `disc ${kind}-disc`, r: 0.3 });
    this.at(square, "g", {}, label(0, 0, Math.min(0.34, 0.85 / text.length), text, kind));
  }

  tag(square, kind, text, x, y) {
    this.at(square, "circle", { class: `${kind}-tag`, cx: x, cy: y, r: 0.17 });
    this.at(square, "g", {}, label(x, y, 0.22, text, "tag"));
  }

  // A wrapped move is drawn from both ends, and runs off the edges. One between layers is two stubs,
  // or two rings if it goes straight through.
  line(from, to, kind, vector = to.map((at, axis) => at - from[axis])) {
    const [up, down, across] = padded(vector, 0);
    const isDirect = !up && vector.every((change, axis) => from[axis] + change === to[axis]);
    const r = kind === "leg" ? 0.34 : 0.43; // so that the tour's ring hides no rule's
    if (up) kind += " stub";
    if (!down && !across) return [from, to].forEach((end) => this.at(end, "circle", { class: `${kind} ring`, r }));
    const share = up ? 0.4 / Math.hypot(down, across) : 1;
    this.at(from, "line", { class: kind, x2: across * share, y2: down * share });
    if (!isDirect) this.at(to, "line", { class: kind, x2: -across * share, y2: -down * share });
  }

  // Between squares that share a side, a forbidden move is a wall.
  move({ squares: [from, to], is_directed }, kind) {
    const [up, down, across] = padded(to.map((at, axis) => at - from[axis]), 0);
    const [x, y] = [across / 2, down / 2];
    if (kind === "forbidden" && !up && !is_directed && Math.abs(down) + Math.abs(across) === 1) {
      return this.at(from, "line", { class: "forbidden wall", x1: x - y, y1: y - x, x2: x + y, y2: y + x });
    }
    this.line(from, to, kind);
    if (!is_directed || up) return;
    const [u, v] = [x, y].map((part) => (0.17 * part) / Math.hypot(x, y));
    this.at(from, "polygon", { class: `${kind}-arrow`, points: [x + u, y + v, x - u - v, y - v + u, x - u + v, y - v - u] });
  }

  frame(wraps) {
    const [, rows, columns] = this.sides;
    const edges = [`M0 0H${columns}M0 ${rows}H${columns}`, `M0 0V${rows}M${columns} 0V${rows}`];
    for (const layer of this.layers) layer.append(...edges.map((d, axis) => shape("path", { d, class: wraps[axis] ? "edge wrapped" : "edge" })));
  }
}

function drawLights(pen, { squares, replay, differing_steps = [] }, at) {
  for (const step of differing_steps) pen.box(squares[step - 1], "differs");
  for (const step of replay.neighbours?.[at] ?? []) pen.box(squares[step], "neighbour");
  const here = squares[at % squares.length];
  for (const step of replay.foursomes?.[at] ?? []) {
    const [y, x] = here.map((own, axis) => Math.min(0, squares[step][axis] - own) - 0.4);
    pen.at(here, "rect", { class: "foursome", x, y, width: 1.8, height: 1.8 });
  }
  pen.box(here, replay.figures.rapid?.[at] ? "current is-rapid" : "current", 0.45);
}

// The numbers on each square, by the square's name. A path may come to a square more than once.
function numbersOf(view, answer, at) {
  const numbers = new Map();
  const add = (square, kind, number) => {
    const name = nameOf(square, view.sides);
    if (!numbers.has(name)) numbers.set(name, { square, kind, all: new Set() });
    numbers.get(name).all.add(String(number));
  };
  for (const { squares, step } of view.marks.clues ?? []) if (squares.length) add(squares[0], "clue", step);
  for (const [square, distance] of answer?.distances ?? []) add(square, "step", distance);
  answer?.squares?.slice(0, at + 1).forEach((square, index) => add(square, "step", index + 1));
  return numbers;
}

// What a screen reader says of each square.
function describe(view, numbers) {
  for (const cell of document.querySelectorAll("#board .square")) {
    const number = numbers.get(cell.dataset.name);
    cell.ariaLabel = cell.dataset.name + (number ? `, ${number.kind} ${[...number.all].join(" and ")}` : "");
  }
  for (const [key, marks] of Object.entries(view.marks)) {
    const words = key.replace(/s$/, "").replace("_", " ");
    if (key !== "clues") for (const square of marks.flatMap((mark) => mark.squares)) cellOf(square).ariaLabel += `, ${words}`;
  }
}

function blamedSquares(view, blamed) {
  const named = [...document.querySelectorAll("#board .square")].filter((cell) => blamed.includes(cell.dataset.name));
  const squares = named.map((cell) => cell.id.split("-").slice(1).map(Number));
  const clues = (view.marks.clues ?? []).filter(({ step }) => blamed.includes(`clue ${step}`));
  return new Map([...squares, ...clues.flatMap((clue) => clue.squares), ...conflicts(view)].map((square) => [String(square), square])).values();
}

// `at` is the number of the answer's moves to show.
export function drawBoard(view, answer, at = 0) {
  const pen = new Pen(view.sides);
  const marks = (key) => (view.marks[key] ?? []).filter((mark) => mark.squares.length);
  const squares = answer?.squares ?? [];
  for (const hole of marks("holes")) pen.box(hole.squares[0], "hole");
  for (const square of blamedSquares(view, answer?.blamed ?? [])) pen.box(square, "conflict", 0.47);
  if (squares.length) drawLights(pen, answer, at);
  pen.frame([2, 1].map((fromLast) => view.wrapped.includes(view.sides.length - fromLast)));
  for (const move of marks("required_moves")) pen.move(move, "required");
  for (const move of marks("forbidden_moves")) pen.move(move, "forbidden");
  for (let move = 0; move < at; move++) pen.line(squares[move], squares[(move + 1) % squares.length], "leg", answer.moves[move]);
  const numbers = numbersOf(view, answer, at);
  const visits = view.fields.problem === "bounce" ? 1 : 3; // of one square, that there is room for
  for (const { square, kind, all } of numbers.values()) pen.number(square, kind, [...all].slice(0, visits).join("/"));
  for (const mark of marks("start")) pen.tag(mark.squares[0], "start", "S", -0.3, -0.3);
  for (const mark of marks("end")) pen.tag(mark.squares[0], "end", "E", 0.3, 0.3);
  view.marks.waypoints?.forEach(({ squares: [square] }, index) => square && pen.tag(square, "waypoint", index + 1, 0.3, -0.3));
  describe(view, numbers);
}
