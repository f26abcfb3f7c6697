// Puts the page together, and gives it its keys and its bar of buttons.

import { startAnswer } from "./answer.js";
import { byId, warn } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { startForm } from "./form.js";
import { canRedo, canUndo, followAddress, redo, replace, undo, view, watch } from "./instance.js";
import { askPatiently } from "./server.js";
import { startSettings } from "./settings.js";
import { startSize } from "./size.js";
import { resume, run, stop } from "./solving.js";
import { startTools } from "./tools.js";

// Enter solves from the board and from the instance's fields. A setting names its own task.
function onEnter(event) {
  const { target } = event;
  const isField = target.matches("#board, #form input, #form .one-line, #settings input");
  if (!isField && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  run(target.closest("[data-task]")?.dataset.task ?? "solve");
}

function onKey(event) {
  if (event.key === "Enter" && !event.isComposing) return onEnter(event);
  const key = event.key?.toLowerCase();
  const hasOwnUndo = event.target.matches("#settings input, #tools [type=number]");
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || hasOwnUndo) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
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
  byId("undo").disabled = !canUndo();
  byId("redo").disabled = !canRedo();
}

for (const start of [startForm, startSize, startSettings, startAnswer, startTools, startDownloads]) start();
for (const task of ["solve", "count", "generate"]) byId(task).onclick = () => run(task);
for (const form of document.forms) form.onsubmit = (event) => event.preventDefault();
byId("stop").onclick = stop;
byId("undo").onclick = undo;
byId("redo").onclick = redo;
watch(showButtons);
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress().then(resume);
offerExamples().catch((error) => warn(error.message));
