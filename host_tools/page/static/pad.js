// The score pad of a tracker game. The server does the adding.

import { $, form, h, put, table } from "./dom.js";
import { draftOf } from "./drafts.js";
import { ask, canAct, live, position } from "./link.js";
import { succeeded } from "./notices.js";
import { playerCell } from "./result.js";
import { say } from "./words.js";

// A redraw would disturb whoever is typing, so there is one only if the pad's own facts have changed.
let drawn = "";

export function drawPad(scene) {
  $("pad").hidden = !(scene?.pad && canAct());
  const { game } = live.table;
  const labels = scene?.players.map((player) => player.label);
  const facts = [$("pad").hidden, game, live.words.language, labels, scene?.pad, scene?.totals];
  if (drawn === JSON.stringify(facts)) return;
  drawn = JSON.stringify(facts);
  if ($("pad").hidden) return;
  const fields = Object.keys(scene.pad[0]);
  const rowOf = (colour) =>
    Object.fromEntries(fields.map((name) => [name, sheet.elements[`${colour}-${name}`].value]));
  // A total entered before is shown, and stands, until its row is typed in.
  const counts = ({ colour }, seat) =>
    scene.totals[seat] === null || fields.some((name) => `${colour}-${name}` in draftOf(sheet));
  // The draft is kept even so, for a row may need one of its numbers mended.
  const enter = async () => {
    const rows = scene.players.filter(counts).map(({ colour }) => [colour, rowOf(colour)]);
    succeeded(await ask("totals", { ...position(), rows: Object.fromEntries(rows) }));
  };
  const addUp = async (colour) => {
    const reply = await ask("add_up", { row: rowOf(colour) });
    const sum = sheet.querySelector(`output[data-colour=${colour}]`);
    sum.textContent = reply.total ?? "?";
    sum.title = reply.error ?? "";
  };
  const row = (player, seat) => [
    playerCell(player),
    ...fields.map((name) => input(player, name, scene.pad[seat][name], addUp)),
    h("output", { "data-colour": player.colour }, scene.totals[seat]),
  ];
  const sheet = form(
    { "data-draft": `pad ${game}` },
    enter,
    h("h2", {}, say("page.pad")),
    table(
      ["", ...fields.map((name) => say(`page.pad_${name}`)), say("ask.total")],
      scene.players.map(row),
    ),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary", "data-key": "totals" }, say("entry.totals")),
      h("p", { class: "aside" }, say("page.pad_help")),
    ),
  );
  put($("pad"), sheet);
  for (const { colour } of scene.players.filter(counts)) addUp(colour);
}

function input({ colour, label }, name, value, addUp) {
  const oninput = async ({ target }) => {
    addUp(colour);
    // Asked alone, so that the browser can point at the field that is wrong.
    target.setCustomValidity("");
    const text = target.value;
    const reply = await ask("add_up", { row: { [name]: text } });
    if (text === target.value && canAct()) target.setCustomValidity(reply.error ?? "");
  };
  return h("input", {
    name: `${colour}-${name}`,
    value,
    inputmode: "tel",
    maxlength: 120,
    autocomplete: "off",
    "aria-label": `${label}: ${say(`page.pad_${name}`)}`,
    "data-key": `${colour}-${name}`,
    oninput,
  });
}
