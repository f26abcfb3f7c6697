// Puts the page together, and gives it its keys and its bar of buttons.

import { startAnswer } from "./answer.js";
import { byId, warn } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { startForm } from "./form.js";
import * as instance from "./instance.js";
import { followAddress, replace, view, watch } from "./instance.js";
import * as play from "./play.js";
import { askPatiently } from "./server.js";
import { startSettings } from "./settings.js";
import { startSize } from "./size.js";
import { resume, run, stop } from "./solving.js";
import { startTools } from "./tools.js";

const edited = () => (play.isPlaying() ? play : instance); // what Undo and Redo apply to

// Enter solves from the board and from the instance's fields, or checks in play. A setting names its own task.
function onEnter(event) {
  const { target } = event;
  const isField = target.matches("#board, #form input, #form .one-line, #settings input:not(#look *)");
  if (!isField && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  if (play.isPlaying()) play.ask("check");
  else run(target.closest("[data-task]")?.dataset.task ?? "solve");
}

function onKey(event) {
  if (event.key === "Enter" && !event.isComposing) return onEnter(event);
  const key = event.key?.toLowerCase();
  const hasOwnUndo = event.target.matches("#settings input, #tools [type=number], #next-number");
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || hasOwnUndo) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) edited().redo();
  else edited().undo();
}

async function offerExamples() {
  const examples = await askPatiently("api/examples");
  const menu = byId("example");
  const showChoice = () => (menu.value = Object.keys(examples).find((name) => examples[name].yaml === view.yaml) ?? "");
  menu.append(...Object.keys(examples).map((name) => new Option(name)));
  menu.oninput = () => menu.value && replace(examples[menu.value].yaml);
  watch(showChoice);
  showChoice();
}

function showButtons() {
  byId("undo").disabled = !edited().canUndo();
  byId("redo").disabled = !edited().canRedo();
}

for (const start of [play.startPlay, startForm, startSize, startSettings, startAnswer, startTools, startDownloads]) start();
for (const task of ["solve", "count", "generate"]) byId(task).onclick = () => run(task);
for (const form of document.forms) form.onsubmit = (event) => event.preventDefault();
byId("stop").onclick = stop;
byId("undo").onclick = () => edited().undo();
byId("redo").onclick = () => edited().redo();
watch(showButtons);
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress().then(resume);
offerExamples().catch((error) => warn(error.message));
