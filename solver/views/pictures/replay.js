"use strict";

// Shows a route step by step in `root`, and listens for keys on `keys`. Returns a function to stop.
function mountReplay(root, data, keys) {
  const picture = new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement;
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  root.classList.add("replay");
  root.replaceChildren(picture);
  if (!data.spots.length) return () => {};

  const [lights, legs, stops] = ["lights", "legs", "stops"].map((name) => picture.querySelector("." + name));
  const last = legs.children.length; // a closed tour has one more move, back to its start
  const controls = add(root, "div", { className: "controls" });
  const play = add(controls, "button", { type: "button", textContent: "Play", onclick: toggle });
  add(controls, "button", { type: "button", textContent: "Back", onclick: () => go(step - 1) });
  add(controls, "button", { type: "button", textContent: "Step", onclick: () => go(step + 1) });
  const slider = add(controls, "input", { type: "range", min: 0, max: last, ariaLabel: "Move" });
  const figures = add(root, "p", { className: "figures", role: "status" });
  const colours = data.neighbours ? " Yellow: visited neighbours. Blue: foursomes completed." : "";
  add(root, "p", { className: "help", textContent: "Keys: left, right, Home, End, and space to play." + colours });
  let step = last;
  let timer = null;

  function light(className, from, to, margin) {
    const box = document.createElementNS(picture.namespaceURI, "rect");
    const [a, b] = [data.spots[from], data.spots[to]];
    const reach = data.cell * margin;
    box.setAttribute("class", className);
    box.setAttribute("x", Math.min(a[0], b[0]) - reach);
    box.setAttribute("y", Math.min(a[1], b[1]) - reach);
    box.setAttribute("width", Math.abs(a[0] - b[0]) + 2 * reach);
    box.setAttribute("height", Math.abs(a[1] - b[1]) + 2 * reach);
    lights.append(box);
  }

  function show(wanted) {
    const target = Math.max(0, Math.min(last, wanted));
    for (let move = Math.min(step, target); move < Math.max(step, target); move++) {
      legs.children[move].classList.toggle("hidden", move >= target);
      stops.children[move + 1]?.classList.toggle("hidden", move >= target);
    }
    slider.value = step = target;
    const here = step % data.spots.length;
    const isRapid = data.figures.rapid?.[step];
    lights.replaceChildren();
    for (const other of data.neighbours?.[step] ?? []) light("neighbour", other, other, 0.5);
    for (const other of data.foursomes?.[step] ?? []) light("foursome", other, here, 0.38);
    light(isRapid ? "current is-rapid" : "current", here, here, 0.47);
    const counts = ["dN", "dF", "T"].filter((name) => data.figures[name]?.[step] !== undefined);
    const parts = [`Move ${step} of ${last}: ${data.names[here]}`, ...counts.map((name) => `${name} = ${data.figures[name][step]}`)];
    figures.textContent = parts.join(", ");
    if (isRapid) add(figures, "strong", { className: "rapid", textContent: "rapidly filling" });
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
    if (step === last) show(0);
    play.textContent = "Pause";
    timer = setInterval(() => (step < last ? show(step + 1) : pause()), Math.max(15, Math.min(450, 40000 / last)));
  }

  function onKey(event) {
    const target = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target !== undefined) go(target);
    else if (event.key === " " && event.target.tagName !== "BUTTON") toggle();
    else return;
    event.preventDefault();
  }

  slider.oninput = () => go(Number(slider.value));
  keys.addEventListener("keydown", onKey);
  show(last);
  return () => {
    pause();
    keys.removeEventListener("keydown", onKey);
  };
}
