// What the history's sheets share: a game in a line, asking for a change, and the way back.

import { layer } from "./back.js";
import { showDialog } from "./dialog.js";
import { $, button, h } from "./dom.js";
import { icon } from "./icons.js";
import { request } from "./link.js";
import { succeeded } from "./notices.js";
import { byRank, playerCell } from "./result.js";
import { say } from "./words.js";

let showList;
// Where the list was left for one of its parts.
let scrolled = null;

export function whenChanged(listener) {
  showList = listener;
  $("dialog").addEventListener("close", leavePart);
}

function leavePart() {
  scrolled = null;
  layer("history part", false);
}

// After a change, the list shows its notice instead of the place where it was left.
async function backToList(done) {
  const top = scrolled;
  leavePart();
  await showList(done);
  if (!done) $("dialog").scrollTop = top;
}

// Goes back to the list unless it is refused, and tells whether it was made.
export async function change(deed, fields) {
  const reply = await request("/history", {}, JSON.stringify({ do: deed, ...fields }));
  if (!succeeded(reply)) return false;
  await backToList((reply.change || deed === "restore") && { deed, change: reply.change });
  return true;
}

export function showPart(title, ...content) {
  const back = button(`‹ ${say("page.history")}`, () => backToList(), { id: "to-history" });
  scrolled ??= $("dialog").scrollTop;
  succeeded({});
  showDialog(title, h("div", { class: "row" }, back), content);
  layer("history part", true, () => backToList());
  if ($("dialog").contains(document.activeElement)) return;
  back.focus();
}

// A route's first page, with as many more as make up `least` items.
export async function pages(path, key, least) {
  const items = [];
  for (;;) {
    const reply = await request(path, { start: items.length });
    if ("error" in reply) return reply;
    items.push(...reply[key]);
    if (items.length >= Math.min(least, reply.total) || !reply[key].length)
      return { ...reply, [key]: items };
  }
}

export function gameHead({ date, seats, finished, scored }) {
  const seat = (each) =>
    playerCell(
      each,
      scored && h("b", {}, each.score, each.by_hand && "*"),
      each.rank === 1 && icon("bonus", say("page.winner")),
    );
  return h(
    "div",
    { class: "row game-head" },
    h("time", {}, date),
    byRank(seats).map(seat),
    !scored && h("i", {}, say(finished ? "page.unscored" : "page.unfinished")),
    seats.some((each) => each.by_hand) && h("small", {}, `* ${say("history.by_hand")}`),
  );
}

// Earlier players' names, for the fields that have `list="known-names"`. A guest who may not see the
// history gets none.
export function knownNames() {
  const list = h("datalist", { id: "known-names" });
  request("/history/names").then(({ names = [] }) =>
    list.append(...names.map((value) => h("option", { value }))),
  );
  return list;
}
