// The settings of the tasks. They are no part of the instance, so the tab keeps them over a reload.

import { byId, recalled, remember } from "./dom.js";
import { view, watch } from "./instance.js";

const fields = byId("settings").elements;
const named = [...fields].filter((field) => field.name);
let puzzleSeed = null; // of the puzzle that was last on the board

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.type === "number" ? (field.value ? field.valueAsNumber : null) : field.value || null);
const keep = () => remember("settings", Object.fromEntries(named.map((field) => [field.name, valueOf(field)])));

// Null, if one that the task uses is bad. Those of other tasks may be hidden, and do not matter.
export function settingsFor(task) {
  const used = named.filter((field) => !field.parentElement.hidden && [task, undefined].includes(field.closest("[data-task]")?.dataset.task));
  return used.every((field) => field.reportValidity()) ? Object.fromEntries(used.map((field) => [field.name, valueOf(field)])) : null;
}

// How a downloaded picture looks, as the query of its address.
export function look() {
  const chosen = named.filter((field) => byId("look").contains(field) && valueOf(field));
  return Object.fromEntries(chosen.map((field) => [field.name, valueOf(field)]));
}

// Seed always holds the next one, so each puzzle is new unless its seed is typed.
export function passSeed(seed) {
  if (!(fields.seed.valueAsNumber > seed)) fields.seed.value = seed + 1;
  keep();
}

// Only numbers and waypoints lie in a pattern. One that the board lacks stays chosen, and is refused.
function showDesign() {
  fields.pattern.parentElement.hidden = fields.givens.value === "moves";
  fields.ends.parentElement.hidden = fields.givens.value !== "clues";
  for (const option of fields.pattern.options) {
    option.hidden = option.disabled = Boolean(option.value) && !option.selected && !view.patterns?.includes(option.value);
  }
}

function show() {
  showDesign();
  const problem = view.fields?.problem;
  byId("counting").hidden = problem !== "tour" && problem !== "path";
  byId("setting").hidden = problem !== "tour";
  byId("next-puzzle").textContent = view.next_puzzle ?? "";
  const seed = view.puzzle_seed ?? null;
  if (seed !== null && seed !== puzzleSeed) passSeed(seed);
  puzzleSeed = seed;
}

export function startSettings() {
  const kept = recalled("settings") ?? {};
  for (const field of named.filter(({ name }) => name in kept)) field[field.type === "checkbox" ? "checked" : "value"] = kept[field.name] ?? "";
  byId("settings").oninput = () => (keep(), showDesign());
  watch(show);
}
