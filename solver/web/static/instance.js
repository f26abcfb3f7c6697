// The one instance. It is a text; all else on the page is drawn from the server's reading of it.
// Edits wait in a queue, so each is made to the outcome of the one before.

import { warn } from "./dom.js";
import { askPatiently, posting } from "./server.js";

const FRESH = "problem: tour\nboard: 8x8\npiece: king\n";
const UNREAD = { isUnread: true, fields: null, marks: {} };

const news = new EventTarget();
const [past, future] = [[], []];
let queue = Promise.resolve();
let waiting = 0;
let newest = null; // the last edit in the queue
let editedField = null; // the field that made the last edit
let hasTyped = false; // whether it has changed the text yet. A run of its edits is undone as one

export let view = { yaml: null, ...UNREAD };

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

// The watcher is called once no edit waits, with the field that is being typed in, if any.
export const watch = (watcher) => news.addEventListener("change", () => watcher(editedField));

export const announce = () => waiting || news.dispatchEvent(new Event("change"));

// Resolves when every edit so far is made.
export async function settled() {
  while (waiting) await queue;
}

function enqueue(work) {
  waiting++;
  document.body.ariaBusy = "true";
  queue = queue.then(async () => {
    try {
      await work();
      warn();
    } catch (error) {
      editedField = null;
      warn(`The change was not made: ${error.message}`);
    }
    if (--waiting) return;
    announce();
    document.body.ariaBusy = "false";
  });
  return queue;
}

export const addressOf = (yaml, more = {}) => "#" + new URLSearchParams({ yaml, ...more });
const edited = (yaml, changes) => askPatiently("api/instance", posting({ yaml, changes }));

// A text that the server could not be asked about is the instance all the same, and is not lost.
const read = (yaml) => edited(yaml, {}).catch(({ message }) => ({ yaml, ...UNREAD, fault: { cause: message } }));

function advance(next, field) {
  const before = view.yaml;
  const continues = field !== null && field === editedField && hasTyped;
  [view, editedField] = [next, field];
  hasTyped = continues || view.yaml !== before;
  if (view.yaml === before) return;
  if (!continues) past.push(before);
  future.length = 0;
  history[continues ? "replaceState" : "pushState"](null, "", addressOf(view.yaml));
}

// Of the keystrokes that wait in one field, only the last need be sent.
function edit(nextView, field) {
  if (field instanceof Node && newest?.field === field) newest.isOvertaken = true;
  const own = (newest = { field, isOvertaken: false });
  return enqueue(async () => own.isOvertaken || advance(await nextView(), field));
}

// `changesTo` takes the view, and gives each key's new value as YAML, or null to remove the key.
// The server sets aside what then does not apply, and brings back what does.
export const change = (changesTo, field = null) => edit(() => edited(view.yaml, changesTo(view)), field);

export const replace = (yaml, field = null) => edit(() => read(yaml.toWellFormed()), field);

export const endTyping = () => void (queue = queue.then(() => (editedField = null)));

function travel(from, to) {
  newest = null;
  return enqueue(async () => {
    editedField = null;
    if (!from.length) return;
    to.push(view.yaml);
    view = await read(from.pop());
    history.replaceState(null, "", addressOf(view.yaml));
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function followAddress() {
  const yaml = new URLSearchParams(location.hash.slice(1)).get("yaml") ?? FRESH;
  return enqueue(async () => {
    const left = view.yaml;
    editedField = null;
    view = await read(yaml);
    if (left !== null && left !== yaml) past.push(left);
  });
}
