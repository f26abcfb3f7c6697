// What is drawn on the squares: the instance's marks, and the answer up to some step.

import { cellOf, showSquares } from "./board.js";
import { label, shape } from "./dom.js";
import { conflicts } from "./marks.js";
import { nameOf, padded, same } from "./squares.js";
import { boundsOf, centreOf, outlineOf, shifted, sideOf } from "./tiling.js";

// About the origin, pointing along (x, y).
function arrowhead(x, y, size) {
  const [u, v] = [x, y].map((part) => (size * part) / Math.hypot(x, y));
  return [[u, v], [-u - v, u - v], [v - u, -u - v]];
}

class Pen {
  constructor(view) {
    this.layers = showSquares(view);
    this.sides = padded(view.sides, 1);
    this.geometry = view.geometry;
    for (const layer of this.layers) layer.replaceChildren();
  }

  // Draws with the square's centre as the origin.
  at(square, tag, attributes, ...children) {
    const [layer, row, column] = padded(square, 0);
    const made = shape(tag, { ...attributes, transform: `translate(${centreOf(this.geometry, row, column)})` }, ...children);
    return this.layers[layer].appendChild(made);
  }

  cell(square, kind, share = 1) {
    this.at(square, "polygon", { class: kind, points: outlineOf(this.geometry, share) });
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
    const stroke = (end, rows, columns) => {
      const [x, y] = centreOf(this.geometry, rows, columns);
      const share = up ? 0.4 / Math.hypot(x, y) : 1;
      return this.at(end, "line", { class: kind, x2: x * share, y2: y * share });
    };
    const leaving = stroke(from, down, across);
    if (isDirect) return;
    const arriving = stroke(to, ...this.arrival(from, [down, across]).map((change) => -change));
    const [layer] = padded(from, 0);
    if (!up) this.layers[layer].append(shape("g", { "clip-path": `url(#bounds-${layer})` }, leaving, arriving));
  }

  // A move as its target sees it. Each time that it goes round a twisted axis, the other is reversed.
  arrival(from, vector) {
    const [start, sides] = [padded(from, 0).slice(1), this.sides.slice(1)];
    const reverses = (axis) => this.geometry.twisted[axis] && Math.floor((start[axis] + vector[axis]) / sides[axis]) % 2;
    return vector.map((change, axis) => (reverses(1 - axis) ? -change : change));
  }

  // Between squares that share a side, a forbidden move is a wall.
  move({ squares: [from, to], is_directed }, kind) {
    const [up, ...vector] = padded(to.map((at, axis) => at - from[axis]), 0);
    const side = this.geometry.tiling.touching.findIndex((beyond) => same(beyond, vector));
    if (kind === "forbidden" && !up && !is_directed && side >= 0) {
      const [[x1, y1], [x2, y2]] = sideOf(this.geometry, side);
      return this.at(from, "line", { class: "forbidden wall", x1, y1, x2, y2 });
    }
    this.line(from, to, kind);
    if (!is_directed || up || same(from, to)) return;
    const [x, y] = centreOf(this.geometry, ...vector);
    this.at(from, "polygon", { class: `${kind}-arrow`, points: shifted(arrowhead(x, y, 0.17), [x / 2, y / 2]) });
  }

  frame() {
    const { geometry } = this;
    const stroke = ([row, column, side]) => `M${shifted(sideOf(geometry, side), centreOf(geometry, row, column)).join(" ")}`;
    for (const isOpen of [false, true]) {
      const d = geometry.borders.filter((border) => border[3] === isOpen).map(stroke).join("");
      if (d) for (const layer of this.layers) layer.append(shape("path", { d, class: isOpen ? "edge wrapped" : "edge" }));
    }
  }

  // As topologists draw it: joined edges have like arrows, which point opposite ways at a twist.
  seams() {
    const { joined, twisted } = this.geometry;
    if (!twisted.includes(true)) return;
    const [topLeft, topRight, bottomRight, bottomLeft] = boundsOf(this.geometry, ...this.sides.slice(1));
    const pairs = [[[topLeft, topRight], [bottomLeft, bottomRight]], [[bottomLeft, topLeft], [bottomRight, topRight]]];
    pairs.forEach(([near, far], axis) => {
      for (const [[x, y], [toX, toY]] of joined[axis] ? [near, twisted[axis] ? far.toReversed() : far] : []) {
        const points = shifted(arrowhead(toX - x, toY - y, 0.16), [(x + toX) / 2, (y + toY) / 2]);
        this.layers[0].append(shape("polygon", { class: twisted[axis] ? "seam twisted" : "seam", points }));
      }
    });
  }
}

function drawLights(pen, { squares, replay, differing_steps = [] }, at) {
  for (const step of differing_steps) pen.cell(squares[step - 1], "differs");
  for (const step of replay.neighbours?.[at] ?? []) pen.cell(squares[step], "neighbour");
  const here = squares[at % squares.length];
  for (const step of replay.foursomes?.[at] ?? []) {
    const [y, x] = here.map((own, axis) => Math.min(0, squares[step][axis] - own) - 0.4);
    pen.at(here, "rect", { class: "foursome", x, y, width: 1.8, height: 1.8 });
  }
  pen.cell(here, replay.figures.rapid?.[at] ? "current is-rapid" : "current", 0.9);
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

const marksOn = (view, key) => (view.marks[key] ?? []).filter((mark) => mark.squares.length);

function drawHoles(pen, view) {
  const outside = new Set(view.geometry.outside.map(String));
  for (const { squares: [hole] } of marksOn(view, "holes")) pen.cell(hole, outside.has(String(hole)) ? "hole outside" : "hole");
}

function drawLines(pen, view) {
  pen.frame();
  pen.seams();
  for (const move of marksOn(view, "required_moves")) pen.move(move, "required");
  for (const move of marksOn(view, "forbidden_moves")) pen.move(move, "forbidden");
}

// An end among the `known` squares needs no letter.
function drawLabels(pen, view, numbers, known = []) {
  const visits = view.fields.problem === "bounce" ? 1 : 3; // of one square, that there is room for
  for (const { square, kind, all } of numbers.values()) pen.number(square, kind, [...all].slice(0, visits).join("/"));
  const ends = (key) => marksOn(view, key).map(({ squares }) => squares[0]).filter((square) => !known.some((own) => same(own, square)));
  for (const square of ends("start")) pen.tag(square, "start", "S", -0.3, -0.3);
  for (const square of ends("end")) pen.tag(square, "end", "E", 0.3, 0.3);
  view.marks.waypoints?.forEach(({ squares: [square] }, index) => square && pen.tag(square, "waypoint", index + 1, 0.3, -0.3));
  describe(view, numbers);
}

// `at` is the number of the answer's moves to show.
export function drawBoard(view, answer, at = 0) {
  const pen = new Pen(view);
  const squares = answer?.squares ?? [];
  drawHoles(pen, view);
  for (const square of blamedSquares(view, answer?.blamed ?? [])) pen.cell(square, "conflict", 0.94);
  if (squares.length) drawLights(pen, answer, at);
  drawLines(pen, view);
  for (let move = 0; move < at; move++) pen.line(squares[move], squares[(move + 1) % squares.length], "leg", answer.moves[move]);
  drawLabels(pen, view, numbersOf(view, answer, at));
}

// A puzzle as far as it is filled in. On a wrapped board, two squares do not say which way their line goes.
export function drawGrid(view, { given, written, wrong, latest }) {
  const pen = new Pen(view);
  const squareOf = new Map([...written, ...given].map(({ step, square }) => [step, square]));
  drawHoles(pen, view);
  for (const square of new Map(wrong.map((each) => [String(each), each])).values()) pen.cell(square, "conflict", 0.94);
  if (latest) pen.cell(latest.square, "current", 0.9);
  drawLines(pen, view);
  for (const [step, square] of view.geometry.joined.includes(true) ? [] : squareOf) {
    const next = squareOf.get(step === view.puzzle.length && view.puzzle.is_closed ? 1 : step + 1);
    if (next) pen.line(square, next, "leg");
  }
  const numbered = (kind) => ({ step, square }) => [nameOf(square, view.sides), { square, kind, all: [step] }];
  drawLabels(pen, view, new Map([...given.map(numbered("clue")), ...written.map(numbered("step"))]), given.map(({ square }) => square));
}
