// Running a task on the server: solve, count, generate, hint or check. A new one takes the place of the last.
// The tab remembers its tasks, so that a reload goes on with one that runs, and keeps the answers.

import { MOST_KEPT, setAnswer, setWork } from "./answer.js";
import { byId, recalled, remember, warn } from "./dom.js";
import { faultInWords } from "./form.js";
import { replace, settled, view } from "./instance.js";
import { takeAdvice } from "./play.js";
import { ask, askPatiently, posting, sleep } from "./server.js";
import { passSeed, settingsFor } from "./settings.js";

const AT_WORK = { solve: "Solving…", count: "Counting…", generate: "Making a puzzle…", hint: "Looking for a hint…", check: "Checking…" };

let line = Promise.resolve();
let latest = null; // the task that was asked for last: {request, yaml, identity, isStopped, address}
let running = null; // the address of the task on the server

async function outcomeOf(job) {
  job.address ??= `api/solves/${(await ask("api/solves", posting(job.request))).id}`;
  remember("latest", latest);
  const address = (running = job.address);
  for (;;) {
    const state = await askPatiently(address, { method: job.isStopped ? "DELETE" : "GET" });
    if (state.state === "failed") throw new Error(state.error);
    if (state.state === "done") return state;
    if (job === latest) byId("progress").textContent = `${state.seconds.toFixed(1)} s: ${state.activity}`;
    await sleep(state.seconds < 1 ? 50 : 200);
  }
}

function keep(outcome, { yaml, identity, address }) {
  setAnswer({ identity, ...outcome, yaml: outcome.puzzle ?? yaml, address });
}

async function deliver(outcome, job) {
  await settled();
  const { request, yaml, identity, address } = job;
  if (request.written) return takeAdvice(outcome, job);
  const isCurrent = view.yaml === yaml;
  if (outcome.puzzle) passSeed(request.seed);
  if (outcome.puzzle && isCurrent) await replace(outcome.puzzle);
  keep(outcome, job);
  remember("done", [...(recalled("done") ?? []), { yaml, identity, address }].slice(-MOST_KEPT));
  // The replay takes the focus from the button that was pressed, and never from where one types.
  const isIdle = document.activeElement.matches("body, #solve, #stop, #count");
  if (isCurrent && isIdle && byId("replay").querySelector(".controls")) byId("replay").focus({ preventScroll: true });
  // On a phone the form is below the board, which comes back into view.
  if (isCurrent && matchMedia("(max-width: 799px)").matches) byId("stage").scrollIntoView();
}

async function perform(job) {
  try {
    const outcome = job === latest && (await outcomeOf(job));
    if (job === latest) await deliver(outcome, job);
  } catch (error) {
    if (job === latest) warn(error.message);
  }
  running = null;
  if (job === latest) showRunning((latest = null));
}

function showRunning(job) {
  remember("latest", job);
  byId("stop").disabled = !job;
  byId("progress").textContent = job ? "Starting" : "";
  setWork(job && { identity: job.identity, headline: AT_WORK[job.request.task] });
}

function refuse(fault) {
  warn(faultInWords(fault));
  byId("fault").scrollIntoView({ block: "nearest" });
}

// A task in play has its own `request`, since the settings are out of sight.
export async function run(task, request = null) {
  await settled();
  if (view.isUnread) await replace(view.yaml);
  const settings = request ?? settingsFor(task);
  if (!settings) return;
  const dropsMarks = task === "generate" && Number.isInteger(view.puzzle_seed); // the fault may go with them
  if (view.fault && !dropsMarks) return refuse(view.fault);
  warn();
  const job = { request: { task, yaml: view.yaml, ...settings }, yaml: view.yaml, identity: view.identity, isStopped: false };
  if (latest && !latest.isStopped && JSON.stringify(latest.request) === JSON.stringify(job.request)) return;
  stop();
  start(job);
}

function start(job) {
  showRunning((latest = job));
  line = line.then(() => perform(job));
}

export function stop() {
  if (!latest) return;
  latest.isStopped = true;
  remember("latest", latest);
}

// An answer that the server no longer has is left out. A task that it has lost is an error.
export function resume() {
  const unfinished = recalled("latest");
  for (const job of recalled("done") ?? []) {
    line = line.then(() => ask(job.address)).then((outcome) => keep(outcome, job), () => {});
  }
  if (unfinished) start(unfinished);
}

// The server stops the task soon after, unless the page comes back.
addEventListener("pagehide", () => running && fetch(`${running}/leave`, { method: "POST", keepalive: true }));
