"use strict";

// The text in #yaml is what gets solved. The forms only write it.

let active = tours;
let running = null; // the address of the solve in progress
let stopReplay = () => {};

function setYaml(text) {
  if (byId("yaml").value !== text) byId("yaml").value = text;
  byId("save-instance").href = "data:text/yaml;charset=utf-8," + encodeURIComponent(text.toWellFormed());
}

function rewrite() {
  byId("example").value = "";
  setYaml(active.yaml());
}

function showForm(chosen) {
  active = chosen;
  for (const one of [tours, finder]) {
    one.form.hidden = one !== chosen;
    byId("show-" + one.form.id).ariaPressed = String(one === chosen);
  }
}

function say(text, isError = false) {
  Object.assign(byId("status"), { textContent: text, className: isError ? "error" : "" });
}

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => Promise.reject(new Error("The server does not answer.")));
  const body = await response.json();
  if (body.error) throw new Error(body.error);
  return body;
}

function showAnswer(answer, address) {
  stopReplay();
  byId("replay").replaceChildren();
  byId("text").textContent = answer?.text ?? "";
  byId("downloads").hidden = !answer;
  if (answer?.replay) stopReplay = mountReplay(byId("replay"), answer.replay, byId("replay"));
  for (const link of byId("downloads").children) {
    link.href = `${address}/result.${link.dataset.suffix}`;
    link.hidden = !answer?.replay && link.dataset.suffix !== "json";
  }
}

async function solve() {
  if (byId("solve").disabled) return;
  byId("solve").disabled = true;
  showAnswer(null);
  say("Starting");
  try {
    const body = JSON.stringify({ yaml: byId("yaml").value, time_limit: byId("seconds").valueAsNumber });
    const { id } = await ask("api/solves", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    running = "api/solves/" + id;
    byId("cancel").disabled = false;
    let answer;
    while ((answer = await ask(running)).state === "running") {
      say(`${answer.seconds.toFixed(1)} s: ${answer.activity}`);
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
    showAnswer(answer, running);
    say(`The answer is: ${answer.status}`);
    byId("replay").focus({ preventScroll: true });
  } catch (error) {
    say(error.message, true);
  } finally {
    running = null;
    [byId("solve").disabled, byId("cancel").disabled] = [false, true];
  }
}

function cancel() {
  if (running) fetch(running, { method: "DELETE", keepalive: true });
}

async function offerExamples() {
  const examples = await ask("api/examples");
  byId("example").append(...Object.keys(examples).map((name) => new Option(name)));
  byId("example").onchange = ({ target }) => {
    if (!target.value) return;
    const { yaml, instance } = examples[target.value];
    const isTour = instance.problem === "tour" && instance.board.length === 2;
    showForm(isTour ? tours : instance.problem === "path" && !instance.holes ? finder : null);
    active?.set(instance);
    setYaml(yaml);
  };
}

for (const one of [tours, finder]) {
  byId("show-" + one.form.id).onclick = () => (showForm(one), rewrite());
  one.form.onsubmit = (event) => (event.preventDefault(), solve());
}
tours.form.oninput = ({ target }) => ["tool", "step"].includes(target.name) || rewrite();
// On change, not on input: typing 12 passes through 1, which would drop the marks beyond it.
for (const name of ["rows", "columns"]) tours.form.elements[name].onchange = () => (tours.draw(), rewrite());
finder.form.oninput = ({ target }) => {
  if (["side", "dimension"].includes(target.name)) finder.randomise();
  rewrite();
};
byId("board").onclick = ({ target }) => {
  if (!target.value) return;
  tours.click(target.value);
  tours.draw();
  byId("board").querySelector(`[value="${target.value}"]`)?.focus();
  rewrite();
};
byId("clear").onclick = () => (tours.setMarks({}), rewrite());
byId("randomise").onclick = () => (finder.randomise(), rewrite());
byId("yaml").oninput = ({ target }) => setYaml(target.value);
byId("solve").onclick = solve;
byId("cancel").onclick = cancel;
addEventListener("pagehide", cancel);
tours.draw();
rewrite();
offerExamples();
