// A route step by step: the controls, and a picture for them to drive. `at` counts moves made.

const LEAST_SCALE = 0.7; // at which numbers can be read. A picture that is wider then scrolls with the route
const LAYERS_CELL = 38; // pixels

const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

function helpFor(data) {
  const lines = [];
  if (data.neighbours) lines.push(`Yellow ${data.squares ?? "squares"} are the neighbours that were visited before.`);
  if (data.figures.dN) lines.push("dN is the number of visited neighbours on arrival.");
  if (data.figures.dF) {
    lines.push("dF is the number of 2x2 blocks, shown blue, that the move completes.");
    lines.push("T is the sum of dN so far, less twice the sum of dF and twice the moves, plus 4.");
  }
  return lines.join(" ");
}

// A tour is counted in squares, and has one more move if it is closed. Other routes are counted in moves.
function placeOf({ names, last, unit, moves }, at) {
  const name = moves.length ? "" : `: ${names[at % names.length]}`;
  if (unit) return (at ? `After ${at} of ${last} ${unit}${last > 1 ? "s" : ""}` : "Start") + name;
  return (at < names.length ? `Step ${at + 1} of ${names.length}` : "Back to step 1") + name;
}

// Adds the controls to `root`, and listens for keys on `keys`. Returns a function to stop.
export function mountControls(root, data, keys, draw) {
  const { last } = data;
  const controls = add(root, "div", { className: "controls" });
  const play = add(controls, "button", { type: "button", textContent: "Play", onclick: toggle });
  add(controls, "button", { type: "button", textContent: "Back", onclick: () => go(at - 1) });
  add(controls, "button", { type: "button", textContent: "Step", onclick: () => go(at + 1) });
  const slider = add(controls, "input", { type: "range", min: 1, max: last + 1, ariaLabel: "Step" });
  const figures = add(root, "p", { className: "figures", role: "status" });
  const move = add(root, "div", { className: "move" });
  add(root, "p", { className: "help", textContent: helpFor(data) });
  add(root, "p", { className: "help keys", textContent: "Keys: left, right, Home, End, and space to play." });
  let at = last;
  let timer = null;

  function show(wanted) {
    at = Math.max(0, Math.min(last, wanted));
    slider.value = at + 1;
    draw(at);
    move.replaceChildren();
    for (const textContent of data.moves[at] ?? []) add(move, "p", { textContent });
    const counts = ["dN", "dF", "T"].filter((name) => data.figures[name]?.[at] !== undefined);
    figures.textContent = [placeOf(data, at), ...counts.map((name) => `${name} = ${data.figures[name][at]}`)].join(", ");
    if (data.figures.rapid?.[at]) add(figures, "strong", { className: "rapid", textContent: "rapidly filling" });
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function go(wanted) {
    pause();
    show(wanted);
  }

  function toggle() {
    if (timer) return pause();
    if (at === last) show(0);
    play.textContent = "Pause";
    timer = setInterval(() => (at < last ? show(at + 1) : pause()), Math.max(15, Math.min(450, 40000 / last)));
  }

  function onKey(event) {
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target !== undefined) go(target);
    else if (event.key === " " && event.target.tagName !== "BUTTON") toggle();
    else return;
    event.preventDefault();
  }

  slider.oninput = () => go(slider.valueAsNumber - 1);
  keys.addEventListener("keydown", onKey);
  show(last);
  return () => {
    pause();
    keys.removeEventListener("keydown", onKey);
  };
}

function drawn(parent, tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return parent.appendChild(made);
}

// A narrow screen shows these in place of the whole picture, as many to a row as fit.
function addLayers(frame, picture, data) {
  const layers = add(frame, "div", { className: "layers" });
  const contents = [...picture.children].filter((child) => child.tagName !== "title");
  drawn(picture, "g", { id: "whole-picture" }).append(...contents);
  const title = picture.querySelector("title"); // a bare picture has none
  if (title) add(layers, "strong", { textContent: title.textContent });
  for (const box of data.layers) {
    const style = Object.fromEntries(["font-family", "stroke-linejoin", "stroke-linecap"].map((name) => [name, picture.getAttribute(name)]));
    const layer = drawn(layers, "svg", { viewBox: box.join(" "), ...style });
    layer.style.width = `${(box[2] * LAYERS_CELL) / data.cell}px`;
    drawn(layer, "use", { href: "#whole-picture" });
  }
}

// Shows the picture in `root`, with the controls if it has steps. Returns a function to stop.
export function mountReplay(root, data, keys) {
  const picture = new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement;
  root.classList.add("replay");
  root.replaceChildren();
  const frame = add(root, "div", { className: "frame" });
  frame.append(picture);
  if (!data.spots.length) return () => {};

  const [lights, legs, stops] = ["lights", "legs", "stops"].map((name) => picture.querySelector("." + name));
  let shown = data.last;
  const { width } = picture.viewBox.baseVal;
  if (stops.querySelector("text")) picture.style.setProperty("--least-width", `${width * LEAST_SCALE}px`);
  if (data.layers.length) addLayers(frame, picture, data);

  // A cell's outline, at this share of its size, stretched from one step's cell to another's.
  function light(className, from, to, share) {
    const [a, b] = [data.spots[from], data.spots[to]];
    const place = (offset, axis) => (offset < 0 ? Math.min : Math.max)(a[axis], b[axis]) + offset * share * data.cell;
    drawn(lights, "polygon", { class: className, points: data.corners.map((corner) => corner.map(place)).join(" ") });
  }

  return mountControls(root, data, keys, (at) => {
    for (let move = Math.min(shown, at); move < Math.max(shown, at); move++) {
      legs.children[move].classList.toggle("hidden", move >= at);
      stops.children[move + 1]?.classList.toggle("hidden", move >= at);
    }
    shown = at;
    const here = at % data.spots.length;
    lights.replaceChildren();
    for (const other of data.neighbours?.[at] ?? []) light("neighbour", other, other, 1);
    for (const other of data.foursomes?.[at] ?? []) light("foursome", other, here, 0.76);
    light(data.figures.rapid?.[at] ? "current is-rapid" : "current", here, here, 0.94);
    const x = (data.spots[here][0] / width) * frame.scrollWidth;
    if (Math.abs(x - frame.scrollLeft - frame.clientWidth / 2) > frame.clientWidth / 2 - data.cell) frame.scrollLeft = x - frame.clientWidth / 2;
  });
}
