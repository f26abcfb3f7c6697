"use strict";

// The two forms. Each turns its fields into the text of an instance, and can be set from one.

const FOUR_PATTERNS = [[4, 2, 1], [4, 1, 3], [1, 2, 4], [3, 1, 4]];
const LARGEST_CLICKABLE = 30;
const byId = (id) => document.getElementById(id);
const flow = (value) => JSON.stringify(value).replaceAll(",", ", ");
const asYaml = (entries) => entries.filter(([, value]) => value).map(([key, value]) => `${key}: ${value}\n`).join("");

// The server spells a piece out by its moves; the forms show its usual name.
function pieceText(piece) {
  const leapers = { "1": "wazir", "1,1": "ferz", "1,2": "knight", "1,3": "camel", "2,3": "zebra", "1,4": "giraffe", "3,4": "antelope" };
  return typeof piece === "string" ? piece : leapers[piece.leaper?.join(";")] ?? JSON.stringify(piece);
}

const tours = {
  form: byId("tours"),
  marks: { holes: new Set(), start: null, end: null, clues: new Map() }, // squares are "row,column"

  yaml() {
    const field = this.form.elements;
    const { holes, start, end, clues } = this.marks;
    const square = (key) => key && flow(key.split(",").map(Number));
    const steps = [...clues].sort((a, b) => a[1] - b[1]).map(([key, step]) => `${step}: ${square(key)}`);
    return asYaml([
      ["problem", "tour"],
      ["board", `${field.rows.value}x${field.columns.value}`],
      ["piece", field.piece.value],
      ["holes", holes.size && `[${[...holes].map(square).join(", ")}]`],
      ["wrap", field.wrap.value.replace(",", ", ")],
      ["missing", field.missing.value !== "0" && field.missing.value],
      ...["parity", "rapidly_filling", "symmetry"].map((name) => [name, field[name].value]),
      ...["closed", "uncrossed"].map((name) => [name, field[name].checked]),
      ["start", square(start)],
      ["end", square(end)],
      ["clues", clues.size && `{${steps.join(", ")}}`],
    ]);
  },

  set(instance) {
    const field = this.form.elements;
    [field.rows.value, field.columns.value] = instance.board;
    field.piece.value = pieceText(instance.piece);
    field.wrap.value = instance.wrap ? JSON.stringify(instance.wrap) : "";
    for (const name of ["missing", "parity", "rapidly_filling", "symmetry"]) field[name].value = instance[name] ?? "";
    for (const name of ["closed", "uncrossed"]) field[name].checked = Boolean(instance[name]);
    this.setMarks(instance);
  },

  setMarks({ holes = [], start, end, clues = {} }) {
    const steps = Object.entries(clues).map(([step, at]) => [String(at), Number(step)]);
    this.marks = { holes: new Set(holes.map(String)), start: start?.join(), end: end?.join(), clues: new Map(steps) };
    this.draw();
  },

  markAt(key) {
    const { holes, start, end, clues } = this.marks;
    return holes.has(key) ? "hole" : clues.has(key) ? "clue" : key === start ? "start" : key === end ? "end" : "";
  },

  unmark(key) {
    this.marks.holes.delete(key);
    this.marks.clues.delete(key);
    for (const name of ["start", "end"]) if (this.marks[name] === key) this.marks[name] = null;
  },

  click(key) {
    const { tool, step } = this.form.elements;
    const removes = this.markAt(key) === tool.value;
    this.unmark(key);
    if (removes) return;
    if (tool.value === "hole") this.marks.holes.add(key);
    else if (tool.value === "clue") this.marks.clues.set(key, step.valueAsNumber++);
    else this.marks[tool.value] = key;
  },

  draw() {
    const [rows, columns] = ["rows", "columns"].map((name) => this.form.elements[name].valueAsNumber);
    const board = byId("board");
    if (!(rows > 0 && columns > 0)) return;
    const { holes, start, end, clues } = this.marks;
    for (const key of [...holes, ...clues.keys(), start, end].filter(Boolean)) {
      const [row, column] = key.split(",");
      if (row >= rows || column >= columns) this.unmark(key);
    }
    const fits = Math.max(rows, columns) <= LARGEST_CLICKABLE;
    board.style.gridTemplateColumns = fits ? `repeat(${columns}, minmax(15px, 32px))` : "";
    board.replaceChildren(fits ? "" : "This board is too large to click on; write its marks below.");
    for (let cell = 0; fits && cell < rows * columns; cell++) {
      const key = `${Math.floor(cell / columns)},${cell % columns}`;
      const mark = this.markAt(key);
      const textContent = clues.get(key) ?? { start: "S", end: "E" }[mark] ?? "";
      const properties = { type: "button", className: mark, value: key, textContent, ariaLabel: `${key} ${mark}`.trim() };
      board.append(Object.assign(document.createElement("button"), properties));
    }
  },
};

const finder = {
  form: byId("finder"),

  yaml() {
    const field = this.form.elements;
    const square = (text) => (/^\s*[a-z]+\d+\s*$/i.test(text) ? text.trim() : `[${text.split(/[\s,;()[\]]+/).filter(Boolean).join(", ")}]`);
    field.goal.disabled = field.piece.value.toLowerCase().replace(/\W/g, "") !== "sbishop";
    return asYaml([
      ["problem", "path"],
      ["board", `${field.side.value}^${field.dimension.value}`],
      ["piece", field.piece.value],
      ["start", square(field.start.value)],
      ["end", square(field.end.value)],
      ["lengths", !field.goal.disabled && field.goal.value === "patterns" && flow(FOUR_PATTERNS)],
    ]);
  },

  set(instance) {
    const field = this.form.elements;
    field.piece.value = Array.isArray(instance.piece) ? "s-bishop" : pieceText(instance.piece);
    [field.side.value, field.dimension.value] = [instance.board[0], instance.board.length];
    field.goal.value = instance.lengths ? "patterns" : "fewest";
    for (const name of ["start", "end"]) field[name].value = instance[name].join(", ");
  },

  randomise() {
    const { side, dimension, start, end } = this.form.elements;
    if (!side.validity.valid || !dimension.validity.valid) return;
    for (const field of [start, end]) {
      field.value = Array.from({ length: dimension.valueAsNumber }, () => Math.floor(Math.random() * side.valueAsNumber)).join(", ");
    }
  },
};
