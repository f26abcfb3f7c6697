// The board's size in the form: as rows and columns, as a cube, or as it is written.

import { byId } from "./dom.js";
import { change, settled, view } from "./instance.js";

const field = byId("form").elements;
const SHAPES = {
  rectangle: { names: ["rows", "columns"], sign: "x" },
  cube: { names: ["side", "dimension"], sign: "^" },
  other: { names: ["board"], sign: "" },
};

function showShape(chosen) {
  field.shape.value = chosen;
  for (const [shape, { names }] of Object.entries(SHAPES)) {
    for (const name of names) field[name].parentElement.hidden = shape !== chosen;
  }
}

// Any board can be shown as it is written, and stays so until it changes.
export function showSize(typist) {
  const { shape, parts } = view.size;
  const written = view.fields.board ?? "";
  const staysWritten = field.shape.value === "other" && (typist === field.board || field.board.value === written);
  const shown = { ...Object.fromEntries(SHAPES[shape].names.map((name, index) => [name, parts[index]])), board: written };
  for (const [name, value] of Object.entries(shown)) if (field[name] !== typist) field[name].value = value;
  showShape(staysWritten ? "other" : shape);
}

// Marks are left as they are. One that is now off the board is pointed out, and is not dropped.
function resize(shape, index, control) {
  const { names, sign } = SHAPES[shape];
  const typed = control.value;
  const parts = ({ size }) => (size.shape === shape ? size.parts : names.map((name) => field[name].value));
  change((now) => ({ board: parts(now).with(index, typed).join(sign) }), control);
}

export function startSize() {
  for (const [shape, { names }] of Object.entries(SHAPES)) {
    names.forEach((name, index) => (field[name].oninput = () => resize(shape, index, field[name])));
  }
  field.board.onchange = () => settled().then(() => view.size && showShape(view.size.shape));
  field.shape.oninput = ({ target: { value } }) => {
    showShape(value);
    change(() => ({ shape: value }));
  };
}
