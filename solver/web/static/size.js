// The board's size in the form: by the numbers that its shape takes, or as it is written.

import { byId } from "./dom.js";
import { change, settled, view } from "./instance.js";

const field = byId("form").elements;
const oblong = { names: ["rows", "columns"], written: (parts) => parts.join("x") };
const outline = (name) => ({ names: ["side"], written: ([side]) => `{${name}: ${side || '""'}}` });
const SHAPES = {
  rectangle: oblong,
  cube: { names: ["side", "dimension"], written: (parts) => parts.join("^") },
  hexagon: outline("hexagon"),
  triangle: outline("triangle"),
  rhombus: oblong,
  other: { names: ["board"], written: ([text]) => text },
};
const NAMES = new Set(Object.values(SHAPES).flatMap(({ names }) => names));

function showShape(chosen) {
  field.shape.value = chosen;
  for (const name of NAMES) field[name].parentElement.hidden = !SHAPES[chosen].names.includes(name);
}

// Any board can be shown as it is written, and stays so until it changes.
export function showSize(editedField) {
  const { shape, parts } = view.size;
  const written = view.fields.board ?? "";
  const staysWritten = field.shape.value === "other" && (editedField === field.board || field.board.value === written);
  const shown = { ...Object.fromEntries(SHAPES[shape].names.map((name, index) => [name, parts[index]])), board: written };
  for (const [name, value] of Object.entries(shown)) if (field[name] !== editedField) field[name].value = value;
  showShape(staysWritten ? "other" : shape);
}

// Marks are left as they are. One that is now off the board is pointed out, and is not dropped.
function resize({ target: control }) {
  const [shape, typed] = [field.shape.value, control.value];
  const { names, written } = SHAPES[shape];
  const parts = ({ size }) => (size.shape === shape ? size.parts : names.map((name) => field[name].value));
  change((now) => ({ board: written(parts(now).with(names.indexOf(control.name), typed)) }), control);
}

export function startSize() {
  for (const name of NAMES) field[name].oninput = resize;
  field.board.onchange = () => settled().then(() => view.size && showShape(view.size.shape));
  field.shape.oninput = ({ target: { value } }) => {
    showShape(value);
    change(() => ({ shape: value }));
  };
}
