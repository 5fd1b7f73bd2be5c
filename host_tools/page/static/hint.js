// A hint for the turn, only in a browser that has switched hints on, and only when asked for.

import { $, button, h, put } from "./dom.js";
import { canAct, live, position, request } from "./link.js";
import { succeeded } from "./notices.js";
import { recall, remember } from "./preferences.js";
import { say } from "./words.js";

// `asked` is the position and language for which `hint` holds. It is null until the answer comes.
let asked = "";
let hint = null;
let possible = false;

const offered = () => recall("hints") === "true";
const now = () => JSON.stringify([position(), live.words.language]);

export function hintSwitch() {
  const onchange = ({ target }) => {
    remember("hints", target.checked);
    asked = "";
    draw();
  };
  return h(
    "label",
    { class: "tick" },
    h("input", { id: "offer-hints", type: "checkbox", checked: offered(), onchange }),
    h("span", {}, say("hint.offer")),
  );
}

// `scene` is the one that shows, which need not be the table's.
export function drawHint(scene) {
  possible =
    scene === live.table.scene && canAct() && scene.mode === "referee" && scene.phase !== "over";
  draw();
}

async function ask() {
  const wanted = now();
  [asked, hint] = [wanted, null];
  draw();
  const reply = await request("/hint", position());
  if (asked !== wanted || wanted !== now()) return;
  if (succeeded(reply)) hint = reply;
  else asked = "";
  draw();
}

function draw() {
  $("hint").hidden = !(possible && offered());
  if ($("hint").hidden) return;
  const open = asked === now();
  const toggle = open ? () => ((asked = ""), draw()) : ask;
  put(
    $("hint"),
    button(say("hint.ask"), toggle, { "data-key": "hint", "aria-expanded": String(open) }),
    open && (hint ? told(hint) : h("p", { class: "aside" }, say("hint.thinking"))),
  );
}

const told = ({ turn, reason, lacks }) =>
  h(
    "div",
    {},
    h("p", {}, h("b", {}, turn)),
    h("p", {}, reason),
    lacks.length > 0 && h("p", { class: "aside" }, lacks.join(" ")),
  );
