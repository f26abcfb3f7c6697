// Playing the instance as a puzzle. The player's numbers are no part of it. They follow it in the
// address, so a reload, Back or a copied link brings them back.

import { showSquares } from "./board.js";
import { byId, recalled, remember } from "./dom.js";
import { addressOf, announce, view, watch } from "./instance.js";
import { placeOf } from "./marks.js";
import { run, stop } from "./solving.js";
import { same } from "./squares.js";

const number = byId("next-number");
let written = null; // the player's numbers, each a `step` and its `square`; null unless playing
let address = null; // as it was when they were last read or written
let [past, future] = [[], []];
let latest = null; // the number that was last clicked or written. The next one follows it
let typed = null; // the digits that are being typed on the board
let advice = null; // the last hint or check, until the numbers change

const givenNumbers = () => view.puzzle.given.map(([step, square]) => ({ step, square }));
const numbers = () => [...givenNumbers(), ...written];
const on = (square, among) => among.find((each) => same(each.square, square));
const isOpen = (square) => byId(`square-${square.join("-")}`) && placeOf(view, "holes", square) < 0 && !on(square, givenNumbers());

const asText = (all) => all.map(({ step, square }) => [step, ...square].join(".")).join("_");

function fromText(text) {
  const all = text.split("_").filter((entry) => /^[1-9]\d{0,5}(\.\d+)+$/.test(entry));
  const read = all.map((entry) => entry.split(".").map(Number)).map(([step, ...square]) => ({ step, square }));
  return read.filter((each) => isOpen(each.square) && on(each.square, read) === each);
}

export const isPlaying = () => written !== null;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

// What is drawn on the board.
export function grid() {
  const repeated = [...Map.groupBy(numbers(), ({ step }) => step).values()].filter((alike) => alike.length > 1).flat();
  const wrong = [...repeated.map(({ square }) => square), ...(advice?.wrong ?? [])];
  return { given: givenNumbers(), written, wrong, latest };
}

export function verdict() {
  const headline = `${numbers().length} ${view.puzzle.length ? `of ${view.puzzle.length} ` : ""}filled in`;
  return advice ?? { headline, reason: view.puzzle.rules };
}

// The first that is free of: the one that is wanted, those beside the latest, and all that follow it.
function nextNumber(wanted = 0) {
  const used = new Set(numbers().map(({ step }) => step));
  const [from, most] = [latest?.step ?? 0, view.puzzle.length ?? used.size + 1];
  const all = Array.from({ length: most }, (_, index) => ((from + index) % most) + 1);
  return [wanted, from + 1, from - 1, ...all].find((step) => step >= 1 && step <= (view.puzzle.length ?? step) && !used.has(step));
}

function turnTo(one, wanted) {
  latest = one;
  number.value = nextNumber(wanted) ?? "";
  announce();
}

// Unless `one` has just been written, the lowest number that goes is the next to be offered.
function setNumbers(all, one = null, news = null) {
  const erased = one ? 0 : Math.min(...written.filter((each) => !all.includes(each)).map(({ step }) => step));
  stop(); // its answer would be about another grid
  [written, advice] = [all, news];
  history.replaceState(null, "", (address = addressOf(view.yaml, { play: asText(written) })));
  remember("grid", { identity: view.identity, text: asText(written) });
  turnTo(one, Number.isFinite(erased) ? erased : 0);
}

// A step of 0 erases. A click and the digits that follow it are undone as one.
function write(square, step, { news = null, continues = false } = {}) {
  if (!continues) past.push(written);
  future = [];
  const [others, one] = [written.filter((each) => !same(each.square, square)), step ? { step, square } : null];
  setNumbers(one ? [...others, one] : others, one, news);
  if (number.value === "" && numbers().length === view.puzzle.length) ask("check");
}

export function useTool(square) {
  const there = on(square, numbers());
  if (there && same(latest?.square, square)) return eraseAt(square);
  if (there) return turnTo(there);
  if (!isOpen(square) || !number.reportValidity()) return;
  write(square, number.valueAsNumber);
  typed = "";
}

export function eraseAt(square) {
  if (on(square, written)) write(square, 0);
}

// The key is a digit or Backspace.
export function typeOn(square, key) {
  if (!isOpen(square) || (key === "Backspace" && !on(square, written))) return;
  const [continues, digits] = [typed !== null, typed ?? ""];
  typed = key === "Backspace" ? digits.slice(0, -1) : (digits + key).replace(/^0/, "").slice(0, 6);
  write(square, Number(typed), { continues });
}

export const endNumber = () => void (typed = null);
export const dropTool = () => turnTo(null);

function travel(from, to) {
  if (!from.length) return;
  to.push(written);
  endNumber();
  const all = from.pop();
  setNumbers(all, all.findLast((each) => !written.includes(each)));
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

const asRequest = () => written.map(({ step, square }) => ({ [step]: square }));

// The task is "hint" or "check".
export const ask = (task) => run(task, { written: asRequest() });

export function takeAdvice(news, { request, identity }) {
  if (!isPlaying() || identity !== view.identity || JSON.stringify(request.written) !== JSON.stringify(asRequest())) return;
  endNumber();
  if (news.square) return write(news.square, news.step, { news });
  advice = news;
  announce();
}

function switchMode() {
  const kept = recalled("grid");
  const play = kept?.identity === view.identity ? kept.text : "";
  stop();
  history.pushState(null, "", addressOf(view.yaml, isPlaying() ? {} : { play }));
  announce();
  byId("board").focus({ preventScroll: true });
}

function followAddress() {
  const text = view.puzzle ? new URLSearchParams(location.hash.slice(1)).get("play") : null;
  if (text === null) written = address = null;
  else if (location.hash !== address) {
    showSquares(view);
    [written, address, past, future, advice] = [fromText(text), location.hash, [], [], null];
    latest = written.at(-1);
    number.value = nextNumber() ?? "";
  }
}

function show() {
  followAddress();
  document.body.classList.toggle("playing", isPlaying());
  byId("mode").hidden = !view.puzzle;
  byId("mode").textContent = isPlaying() ? "Edit it" : "Play it";
  byId("board").ariaLabel = `The board. Arrows move, digits write a number, Delete erases, ${isPlaying() ? "H gives a hint, and Enter checks" : "space uses the tool, and Enter solves"}.`;
}

export function startPlay() {
  byId("mode").onclick = switchMode;
  byId("give-hint").onclick = () => ask("hint");
  byId("check").onclick = () => ask("check");
  byId("restart").onclick = () => written.length && (past.push(written), (future = []), setNumbers([]));
  watch(show);
}
