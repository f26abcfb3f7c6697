// The form. A field changes its own key, and leaves the rest of the instance alone.

import { byId, element, sentence } from "./dom.js";
import { excerpt, placeIn } from "./expressions.js";
import { FIELDS, FOUR_PATTERNS, faultyField, fieldOf } from "./fields.js";
import { change, endTyping, replace, view, watch } from "./instance.js";
import { showSize } from "./size.js";
import { nameOf, worded } from "./squares.js";
import { cellsOf } from "./tiling.js";

const form = byId("form");

function controlFor({ key, choices, isFlag, isCode, isOneLine, hint = "", suggestions }) {
  if (choices) return element("select", { name: key }, ...choices.map(([value, words]) => new Option(words, value)));
  if (isFlag) return element("input", { name: key, type: "checkbox" });
  const input = element(isCode ? "textarea" : "input", { name: key, placeholder: hint, spellcheck: false, autocapitalize: "off" });
  input.classList.toggle("one-line", Boolean(isOneLine));
  if (suggestions) {
    form.append(element("datalist", { id: `${key}-list` }, ...suggestions.map((value) => new Option(value))));
    input.setAttribute("list", `${key}-list`);
  }
  return input;
}

function build(field) {
  const control = controlFor(field);
  control.oninput = () => {
    const text = field.isFlag ? (control.checked ? "true" : "") : control.value;
    const yaml = (now) => (text.trim() ? (field.toYaml?.(text.trim(), now) ?? text) : null);
    const isTyped = !field.choices && !field.isFlag;
    change((now) => field.changes?.(text, now) ?? { [field.key]: yaml(now) }, isTyped ? control : null);
  };
  const label = element("label", { className: field.isFlag ? "flag" : "" }, element("span", { className: "worded" }, field.label), control);
  const box = element("div", { id: `field-${field.key}`, className: "field" }, label);
  if (field.help) box.append(element("p", { className: field.isCode ? "help" : "help worded" }, field.help));
  return box;
}

// A value that the list lacks, such as a piece of one's own, joins it while it is in the text.
function choose(select, value) {
  select.querySelector(".as-written")?.remove();
  if (![...select.options].some((option) => option.value === value)) {
    select.append(element("option", { value, className: "as-written" }, value));
  }
  select.value = value;
}

// If it is left by way of the list, it stays there, as the way back.
const keepChoice = ({ target }) => target.querySelector(".as-written")?.classList.remove("as-written");

function showField(field, editedField) {
  const [box, control] = [byId(`field-${field.key}`), form.elements[field.key]];
  const yaml = field.shown?.(view.fields, editedField) ?? view.fields[field.key] ?? "";
  box.hidden = field.isHidden?.(view, editedField) ?? (!view.keys.includes(field.key) && !yaml);
  box.classList.toggle("wide", Boolean(field.isWide?.(view)));
  if (field.isFlag) control.checked = /^(true|yes|on)$/i.test(yaml);
  else if (field.choices) choose(control, yaml);
  else if (control !== editedField) control.value = field.fromYaml?.(yaml) ?? yaml;
  for (const option of field.isOffered ? control.options : []) {
    const isTheWayBack = !field.choices.some(([value]) => value === option.value);
    option.hidden = option.disabled = !option.selected && !isTheWayBack && !field.isOffered(option.value, view);
  }
}

const textOf = (field) => form.elements[field.key].value.replaceAll("\n", field.isOneLine ? " " : "\n");

export function faultInWords(fault) {
  const { line, cause, in_field } = fault;
  const field = view.fields && faultyField(fault, view);
  if (!field) return sentence(line ? `Line ${line}: ${cause}` : cause);
  if (in_field) {
    const place = placeIn(textOf(field), in_field);
    return sentence(`${field.label}, ${field.isOneLine ? "" : `line ${place.line}, `}column ${place.column}: ${in_field.cause}`);
  }
  const inForm = cause.replace(/^the key is missing.*/, "this is needed").replace("remove the key", "clear this field");
  return sentence(`${worded(field.label, view)}: ${inForm}`);
}

function showFault(editedField) {
  const note = byId("fault");
  for (const marked of document.querySelectorAll("[aria-errormessage]")) {
    marked.ariaInvalid = null;
    marked.removeAttribute("aria-errormessage");
  }
  note.hidden = !view.fault;
  if (!view.fault) return;
  const field = view.fields && faultyField(view.fault, view);
  const box = byId(`field-${field?.key ?? "yaml"}`);
  note.textContent = faultInWords(view.fault);
  if (view.fault.in_field && textOf(field).trim()) note.append(excerpt(textOf(field), placeIn(textOf(field), view.fault.in_field)));
  box.insertBefore(note, box.querySelector(".help"));
  if (!editedField?.square) box.closest("details")?.setAttribute("open", ""); // 45 passes through 4
  for (const control of box.querySelectorAll("input, select:not([name=shape]), textarea")) {
    control.ariaInvalid = "true";
    control.setAttribute("aria-errormessage", note.id);
  }
}

// A closed part of the form opens when a rule turns up in it, so that none is at work unseen.
let keysBefore = [];
function revealNewRules() {
  for (const { key } of FIELDS["more-rules"]) {
    if (key in view.fields && !keysBefore.includes(key)) byId("more-rules").parentElement.open = true;
  }
  keysBefore = Object.keys(view.fields);
}

function showAside() {
  const names = new Set(view.aside.flatMap((name) => fieldOf(name)?.label ?? [])); // not other shapes' sizes
  byId("aside").hidden = !names.size;
  byId("aside").textContent = worded(`Kept, but not in use now: ${[...names].join("; ")}.`, view);
}

function showWords() {
  for (const each of document.querySelectorAll(".worded")) each.textContent = worded((each.dataset.text ??= each.textContent), view);
}

function show(editedField) {
  if (byId("yaml").value !== view.yaml) byId("yaml").value = view.yaml;
  byId("yaml").wrap = view.yaml.includes("|") ? "off" : "soft"; // a drawing's rows stay whole
  byId("fields").disabled = !view.fields;
  if (view.fields) showFields(editedField);
  showFault(editedField);
}

function showFields(editedField) {
  choose(form.elements.problem, view.fields.problem);
  showSize(editedField);
  for (const field of Object.values(FIELDS).flat()) showField(field, editedField);
  byId("more-rules").parentElement.hidden = FIELDS["more-rules"].every(({ key }) => byId(`field-${key}`).hidden);
  byId("path-buttons").hidden = view.fields.problem !== "path" || !view.sides;
  byId("random-ends").hidden = !view.geometry && ["hexagon", "triangle"].includes(view.size.shape);
  showAside();
  showWords();
  revealNewRules();
}

// Two squares that are no holes, if there are two.
function randomEnds({ sides, geometry, marks }) {
  const below = (number) => Math.floor(Math.random() * number);
  const cells = geometry && sides.length === 2 && cellsOf(geometry);
  const size = cells ? cells.length : sides.reduce((product, side) => product * side);
  const taken = new Set([...(marks.holes ?? []).flatMap((hole) => hole.squares), ...(cells ? geometry.outside : [])].map(String));
  const ends = {};
  for (const key of ["start", "end"]) {
    while (!ends[key] && taken.size < size) {
      const square = cells ? cells[below(size)] : sides.map(below);
      if (!taken.has(String(square))) ends[key] = nameOf(square, sides);
      taken.add(String(square));
    }
  }
  return ends;
}

export function startForm() {
  for (const [id, fields] of Object.entries(FIELDS)) byId(id).append(...fields.map(build));
  form.elements.problem.oninput = ({ target: { value } }) => change(() => ({ problem: value }));
  form.addEventListener("input", keepChoice);
  byId("four-patterns").onclick = () => change(() => ({ lengths: FOUR_PATTERNS }));
  byId("random-ends").onclick = () => change(randomEnds);
  byId("yaml").oninput = ({ target }) => replace(target.value, target);
  document.addEventListener("focusout", endTyping);
  watch(show);
}
