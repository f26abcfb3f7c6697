// The answers. Each belongs to one instance, and is shown only while the page holds that instance.

import { byId, element } from "./dom.js";
import { faultInWords } from "./form.js";
import { drawBoard, drawGrid } from "./ink.js";
import { replace, view, watch } from "./instance.js";
import { grid, isPlaying, verdict } from "./play.js";
import { mountControls, mountReplay } from "./replay.js";

export const MOST_KEPT = 20; // as many as the server keeps for downloading

const answers = new Map(); // by the instance's identity: what the server said, with its `yaml` and `address`
let last = null;
let work = null; // the task that is running: the `identity` that it was asked of, and its `headline`
let stopReplay = () => {};

// The answer that is on show, if any. A count may have a second tour to show in place of the first.
export function shownAnswer() {
  const answer = isPlaying() ? undefined : answers.get(view.identity);
  if (!answer?.second || !byId("second").checked) return answer;
  const { replay, squares, moves, listing, table, differing_steps } = answer.second;
  return { ...answer, replay, squares, moves, listing, table, differing_steps, query: { second: true } };
}

// A task that was cut short takes away no proved answer, and no route that is better than its own.
function outlasts(earlier, answer) {
  const [before, now] = [earlier, answer].map(({ cost }) => cost ?? Infinity);
  return answer.is_stopped && (earlier.is_stopped ? before < now : before <= now);
}

export function setAnswer(answer) {
  const earlier = answers.get(answer.identity);
  last = earlier && outlasts(earlier, answer) ? { ...earlier, cutShort: answer } : answer;
  answers.delete(answer.identity);
  answers.set(answer.identity, last);
  if (answers.size > MOST_KEPT) answers.delete(answers.keys().next().value);
  byId("second").checked = false;
  show();
}

export function setWork(running) {
  work = running;
  showVerdict(shownAnswer());
}

function verdictOf(answer) {
  if (view.fault) return { status: "faulty", headline: "The instance needs mending", reason: faultInWords(view.fault) };
  if (work && work.identity === view.identity) return { status: "", headline: work.headline };
  if (isPlaying()) return verdict();
  if (!answer) return { status: "", headline: "Not solved yet" };
  if (!answer.cutShort) return answer;
  return { ...answer.cutShort, reason: `${answer.cutShort.reason ?? ""} The earlier answer stays: “${answer.headline}”.` };
}

function showVerdict(answer) {
  const { status, is_stopped, headline, reason } = verdictOf(answer);
  byId("verdict").className = is_stopped ? "stopped" : (status ?? "");
  byId("headline").textContent = headline;
  byId("reason").textContent = reason ?? "";
  byId("stale").hidden = !last || Boolean(answer) || isPlaying();
  byId("title").textContent = (isPlaying() ? view.puzzle.title : view.title) ?? "";
  document.title = view.title ? `${view.title} - Tourwright` : "Tourwright";
}

function showRoute(answer) {
  const root = byId("replay");
  const picture = answer?.replay ?? view.picture;
  const isOnBoard = Boolean(view.is_clickable);
  stopReplay();
  stopReplay = () => {};
  root.replaceChildren();
  byId("board").hidden = !isOnBoard;
  byId("no-board").hidden = isOnBoard || Boolean(picture) || !view.sides || Boolean(answer);
  if (isPlaying()) drawGrid(view, grid());
  else if (isOnBoard && answer?.squares) stopReplay = mountControls(root, answer.replay, root, (at) => drawBoard(view, answer, at));
  else if (isOnBoard) drawBoard(view, answer);
  else if (picture) stopReplay = mountReplay(root, picture, root);
}

function showDetails(answer) {
  const [head = [], ...rows] = answer?.table ?? [];
  const row = (tag, cells) => element("tr", {}, ...cells.map((text, column) => element(tag, { title: head[column] }, text)));
  byId("table").replaceChildren(element("table", {}, row("th", head), ...rows.map((cells) => row("td", cells))));
  byId("table").className = view.sides?.length > 8 && head.length > 2 ? "long" : "";
  // Distances between all pairs put nothing on the board, so their table goes above it.
  byId(view.fields?.problem === "distances" && !answer?.distances ? "verdict" : "replay").after(byId("table"));
  byId("table").hidden = !answer?.table;
  byId("listing").textContent = answer?.listing ?? "";
  byId("method").textContent = answer?.method ?? "";
  byId("second").parentElement.hidden = !answer?.second;
  byId("save-answer").hidden = !answer?.method;
  for (const button of byId("save-answer").querySelectorAll("button")) button.hidden = !answer?.replay && button.value !== "json";
  byId("save-sheet").hidden = !view.has_sheet;
}

function show() {
  const answer = shownAnswer();
  showVerdict(answer);
  showRoute(answer);
  showDetails(answer);
}

export function startAnswer() {
  byId("restore").onclick = () => replace(last.yaml);
  byId("second").oninput = show;
  watch(show);
}
