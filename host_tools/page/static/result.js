// Draws the end of a game: the winner and the itemised score.

import { chart } from "./chart.js";
import { $, button, h, put, table } from "./dom.js";
import { icon } from "./icons.js";
import { ask, canAct, live, position } from "./link.js";
import { succeeded } from "./notices.js";
import { say } from "./words.js";

export const playerCell = (player, ...extras) =>
  h("span", { class: "named" }, icon(player.colour), h("span", {}, player.label), extras);

export const byRank = (players) => [...players].sort((a, b) => a.rank - b.rank);

// Says that a score was entered by hand, and offers to withdraw it if the game is the table's.
export function byHand(scene, text) {
  const withdraw = async () =>
    succeeded(await ask("play", { ...position(), line: scene.withdrawal }));
  return h(
    "p",
    { class: "aside overruled" },
    text,
    scene === live.table.scene && canAct() && button(say("entry.withdraw"), withdraw),
  );
}

export function drawResult(scene, actions) {
  $("result").hidden = !(scene?.phase === "over" || scene?.chart);
  if ($("result").hidden) return;
  const items = scene.mode === "referee" ? Object.keys(scene.players[0].points) : [];
  const row = (player) => [
    playerCell(player, scene.winners.includes(player.colour) && icon("bonus", say("page.winner"))),
    ...items.map((item) => player.points[item]),
    h(
      "b",
      { title: player.total !== null && say("counted") },
      player.score ?? "–",
      player.overruled && "*",
    ),
  ];
  put(
    $("result"),
    h(
      "div",
      {},
      h("h2", {}, headline(scene)),
      (items.length > 0 || scene.winners.length > 0) &&
        table(
          ["", ...items.map((item) => say(`page.item_${item}`)), say("ask.total")],
          byRank(scene.players).map(row),
        ),
      scene.tie_broken && h("p", { class: "aside" }, say("page.tie_broken")),
      scene.players.some((player) => player.overruled) && byHand(scene, `* ${say("overruled")}`),
      h("div", { class: "row" }, actions),
    ),
    scene.chart && chart(scene),
  );
}

function headline({ phase, players, winners }) {
  const best = players.filter((player) => winners.includes(player.colour));
  if (!best.length) return say(phase === "over" ? "page.unscored" : "entry.score");
  return say(
    best.length > 1 ? "winners" : "winner",
    best.map((player) => player.label).join(", "),
    best[0].score,
  );
}
