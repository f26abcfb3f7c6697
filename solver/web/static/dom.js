// Making elements. Text is only ever set as text.

export const byId = (id) => document.getElementById(id);

// The tab keeps these over a reload.
export const recalled = (name) => JSON.parse(sessionStorage.getItem(name));
export const remember = (name, value) => sessionStorage.setItem(name, JSON.stringify(value));

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Centred on (x, y). It is set large and scaled down, since browsers round the measures of tiny type.
export function label(x, y, size, text, kind = "") {
  return shape("text", { class: kind, "font-size": 20, dy: 7, transform: `translate(${x} ${y}) scale(${size / 20})` }, text);
}

// The server's messages begin in lower case. A square's name keeps its small letter.
export const sentence = (text) => text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase()).replace(/[^.?]$/, "$&.");

// Something that went wrong and is no answer. With no text, it takes the last one away.
export function warn(text = "") {
  byId("warning").textContent = sentence(text);
}
