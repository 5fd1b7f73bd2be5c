// Draws the log, and beside the board the last turn with what the table must do by hand.

import { $, h, patch } from "./dom.js";
import { isFree } from "./gestures.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

const STRIDES = { ArrowUp: -1, ArrowDown: 1 };

const told = (entry) => [entry.text, entry.gains && [" ", h("b", {}, entry.gains)]];

// The list is one stop for Tab, and the arrows go from line to line.
const line = (entry) =>
  h(
    "li",
    {},
    h(
      "button",
      { type: "button", tabindex: -1, "data-depth": entry.depth },
      entry.colour ? icon(entry.colour) : h("i"),
      h(
        "span",
        {},
        told(entry),
        entry.mended && [" ", h("mark", {}, say("amend.mended"))],
        entry.chores.map((chore) => h("em", {}, chore)),
      ),
    ),
  );

// The lines on the page, by what they say. Those that stay are not laid out again.
let drawn = new Map();

// `pick` gets the depth of the action that was tapped.
export function wireLog(pick) {
  $("log").onclick = ({ target }) => {
    const tapped = target.closest("[data-depth]");
    if (tapped) pick(+tapped.dataset.depth);
  };
  $("log").onkeydown = (event) => {
    const lines = [...$("log").querySelectorAll("button:enabled")];
    if (!STRIDES[event.key] || !lines.length || !isFree(event)) return;
    event.preventDefault();
    lines[lines.indexOf(event.target) + STRIDES[event.key]]?.focus();
  };
}

export function drawLog({ log, latest }, mendable) {
  const keyed = log.map((entry) => [JSON.stringify(entry), entry]);
  const wanted = new Map(keyed.map(([key, entry]) => [key, drawn.get(key) ?? line(entry)]));
  for (const [key, node] of drawn) if (!wanted.has(key)) node.remove();
  let next = $("log").firstChild;
  for (const node of wanted.values()) {
    node.firstChild.disabled = !mendable;
    if (node === next) next = node.nextSibling;
    else $("log").insertBefore(node, next);
  }
  drawn = wanted;
  $("mend-hint").hidden = !(mendable && log.length);
  patch($("harvest"), latest.turn && told(latest.turn));
  patch($("chores"), latest.chores.join(" "));
  patch($("latest"), $("log").firstChild?.textContent);
}
