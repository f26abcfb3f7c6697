// Saving files. Each is of the instance or the answer that is on show.

import { shownAnswer } from "./answer.js";
import { byId, element, warn } from "./dom.js";
import { settled, view } from "./instance.js";
import { fetchBlob, posting } from "./server.js";
import { look } from "./settings.js";

async function save(name, contentOf) {
  await settled();
  try {
    const href = URL.createObjectURL(await contentOf());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    warn();
  } catch (error) {
    warn(`The download failed: ${error.message}`);
  }
}

function answerAs(suffix) {
  const answer = shownAnswer();
  if (!answer) throw new Error("the instance has changed; solve it again");
  return fetchBlob(`${answer.address}/result.${suffix}?${new URLSearchParams({ ...look(), ...answer.query })}`);
}

export function startDownloads() {
  byId("save-instance").onclick = () => save("instance.yaml", () => new Blob([view.yaml], { type: "text/yaml" }));
  for (const button of byId("save-answer").querySelectorAll("button")) {
    button.onclick = () => save(`result.${button.value}`, () => answerAs(button.value));
  }
  for (const button of byId("save-sheet").querySelectorAll("button")) {
    button.onclick = () => save(`sheet.${button.value}`, () => fetchBlob(`api/sheet.${button.value}?${new URLSearchParams(look())}`, posting({ yaml: view.yaml })));
  }
}
