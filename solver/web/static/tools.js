// Editing on the board: the tool in hand, and what a click or a key does with it.

import { byId } from "./dom.js";
import { change, view, watch } from "./instance.js";
import { erase, eraseAll, eraseStrays, freeStep, placeOf, setClue, strays, toggle, toggleMove } from "./marks.js";
import { nameOf, same, worded } from "./squares.js";

const HINTS = {
  holes: "Click a square to cut it out, and again to put it back.",
  start: "Click the first square.",
  end: "Click the last square.",
  clues: "Click a square and type its number. A click alone gives an empty square this one.",
  waypoints: "Click squares in the order in which they are to be visited.",
  required_moves: "Click the two squares of a move that must be made.",
  forbidden_moves: "Click the two squares of a move that must not be made.",
  erase: "Click a square to take its marks away.",
};

const tools = byId("tools").elements;
let wanted = byId("tools").querySelector(":checked"); // it is in hand whenever it applies
let noun = null; // what the hint calls a square
let origin = null; // of a move that is half clicked
let typed = null; // the number that is being typed on the board: its square and its digits
let firstStep = 1; // clicks number the squares from here on, and pass over the numbers in use
let isStepChosen = false; // whether the user has set Number since the last click
let lifted = null; // the waypoint that the last click took away: its square, its place, and those left

function hint(text = HINTS[tools.tool.value], isNeeded = false) {
  Object.assign(byId("hint"), { textContent: worded(text, view), className: isNeeded ? "help needed" : "help" });
}

function setOrigin(square) {
  origin = square;
  document.querySelector("#board .origin")?.classList.remove("origin");
  if (square) byId(`square-${square.join("-")}`).classList.add("origin");
  hint(square ? `From ${nameOf(square, view.sides)}: now click the other square.` : undefined);
}

// A click and the digits that follow it are one edit.
const numberAt = (square) => (typed ??= { square, digits: "" });

// Only a number that the user chose is written over another.
function useClue(square) {
  if (!isStepChosen) {
    const isEmpty = (now) => placeOf(now, "clues", square) < 0;
    return change((now) => (isEmpty(now) ? setClue(now, square, freeStep(now, firstStep)) : {}), numberAt(square));
  }
  const step = tools.step.valueAsNumber;
  if (!Number.isSafeInteger(step) || step < 1) return hint("Type the clue's number first: a whole number from 1 up.", true);
  [firstStep, isStepChosen] = [step, false];
  hint();
  change((now) => setClue(now, square, step), numberAt(square));
}

// One that is clicked away and straight back keeps its place in the order.
function useWaypoint(square) {
  change((now) => {
    const isBack = same(lifted?.square, square) && lifted.left === now.fields.waypoints;
    const changes = toggle(now, "waypoints", square, isBack ? lifted.place : undefined);
    const place = placeOf(now, "waypoints", square);
    lifted = place < 0 ? null : { square, place, left: changes.waypoints };
    return changes;
  });
}

function useMove(key, square) {
  const [from, isDirected] = [origin, tools.directed.checked];
  setOrigin(from ? null : square);
  if (from && !same(from, square)) change((now) => toggleMove(now, key, from, square, isDirected));
}

export function useTool(square) {
  const tool = tools.tool.value;
  if (tool === "erase") eraseAt(square);
  else if (tool === "clues") useClue(square);
  else if (tool === "waypoints") useWaypoint(square);
  else if (tool.endsWith("moves")) useMove(tool, square);
  else change((now) => toggle(now, tool, square), tool === "holes" ? numberAt(square) : null);
}

export function eraseAt(square) {
  change((now) => erase(now, square));
}

// The key is a digit or Backspace.
export function typeOn(square, key) {
  if (view.fields?.problem !== "tour") return;
  const number = numberAt(square);
  const digits = (number.digits = key === "Backspace" ? number.digits.slice(0, -1) : (number.digits + key).replace(/^0/, ""));
  if (digits || key === "Backspace") change((now) => setClue(now, square, digits), number);
}

export const endNumber = () => void (typed = null);
export const dropTool = () => setOrigin(null);

function showTool() {
  tools.step.parentElement.hidden = tools.tool.value !== "clues";
  tools.directed.parentElement.hidden = !tools.tool.value.endsWith("moves");
  setOrigin(null);
}

function show() {
  byId("tools").hidden = byId("strays").hidden = !view.is_clickable;
  if (!view.is_clickable) return;
  for (const radio of tools.tool) radio.parentElement.hidden = radio.value !== "erase" && !view.keys.includes(radio.value);
  const tool = tools.tool.value;
  tools.tool.value = wanted.parentElement.hidden ? "start" : wanted.value;
  if (tools.tool.value !== tool || noun !== view.words.square || (origin && !document.querySelector("#board .origin"))) showTool();
  noun = view.words.square;
  const count = strays(view).length;
  byId("strays").hidden = !count;
  byId("strays").textContent = `Remove ${count === 1 ? "the mark that is" : `the ${count} marks that are`} not on the board`;
}

export function startTools() {
  for (const radio of tools.tool) {
    radio.onclick = () => {
      wanted = radio;
      showTool();
    };
  }
  tools.step.oninput = () => {
    isStepChosen = true;
    hint();
  };
  byId("clear").onclick = () => change(eraseAll);
  byId("strays").onclick = () => change(eraseStrays);
  showTool();
  watch(show);
}
