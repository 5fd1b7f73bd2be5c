// The History sheet: the players' statistics and the games kept.

import { analysisButton } from "./analysis.js";
import { finish, showDialog } from "./dialog.js";
import { $, button, h, table } from "./dom.js";
import { openEdit } from "./history_edit.js";
import { change, gameHead, pages, whenChanged } from "./history_parts.js";
import { openPlayer } from "./history_player.js";
import { openTrash } from "./history_trash.js";
import { address, live, position, request } from "./link.js";
import { succeeded } from "./notices.js";
import { openReview } from "./review.js";
import { say } from "./words.js";

export const bgStatsLink = (href) =>
  href &&
  h("a", { class: "button bgstats", href, target: "_blank", rel: "noreferrer" }, "BG Stats ↗");

// How many games are listed. A return from another sheet finds as many as it left.
let listed = 0;

export function openHistory() {
  listed = 0;
  return show(null, true);
}

whenChanged(show);

// `done` is the change that was just made, if there was one. A sheet that has been closed stays so.
async function show(done, opening) {
  const reply = await pages("/history", "games", listed);
  if (!succeeded(reply) || !(opening || $("dialog").open)) return;
  const { games, players, with_computer, problems, total } = reply;
  listed = games.length;
  const more = () => (listed++, show());
  showDialog(
    say("page.history"),
    done && notice(done),
    standings(players),
    with_computer.length > 0 && h("h3", {}, say("history.with_computer")),
    standings(with_computer),
    players.length + with_computer.length > 0 &&
      h("p", { class: "aside" }, say("history.players_help")),
    h(
      "div",
      { class: "row", id: "history-tools" },
      total > 0 && csvLink("csv", say("page.csv"), "comma"),
      total > 0 && csvLink("csv-semicolons", say("history.semicolons"), "semicolon"),
      button(say("history.trash"), () => openTrash(), { id: "open-trash" }),
    ),
    problems.map((problem) => h("p", { class: "aside" }, say("page.left_out", problem))),
    total > 0
      ? [h("h3", {}, say("history.games")), h("ol", { id: "games" }, games.map(line))]
      : h("p", {}, say("page.no_history")),
    listed < total &&
      h("div", { class: "row" }, button(say("entry.more"), more, { "data-key": "more" })),
  );
  $("history-done")?.scrollIntoView({ block: "end" });
}

const notice = ({ deed, change: name }) =>
  h(
    "p",
    { id: "history-done", class: "row", role: "status" },
    say(`history.done_${deed}`),
    name && button(say("entry.undo"), () => change("restore", { change: name })),
  );

const csvLink = (id, label, separator) =>
  h(
    "a",
    { class: "button", id, href: address("/history.csv", { separator }), download: true },
    label,
  );

function standings(players) {
  const headings = ["", ...["plays", "wins", "mean", "best"].map((name) => say(`page.${name}`))];
  const row = ({ seat, plays, wins, mean, best }) => [
    button(h("span", {}, seat.label), () => openPlayer(seat), { class: "person" }),
    plays,
    wins,
    mean.toLocaleString(live.words.language, {
      minimumFractionDigits: 1,
      maximumFractionDigits: 1,
    }),
    best,
  ];
  return players.length > 0 && table(headings, players.map(row));
}

function line(game) {
  const { file, finished, bgstats, copies } = game;
  const resume = async () => finish(await request("/record", { ...position(), file }, ""));
  return h(
    "li",
    {},
    gameHead(game),
    copies.length > 0 && h("p", { class: "aside" }, say("history.copies", copies.join(", "))),
    h(
      "div",
      { class: "row" },
      button(say("page.review"), () => openReview(file), { class: "step-through" }),
      finished && game.mode === "referee" && analysisButton(file),
      button(say("history.edit"), () => openEdit(game), { class: "edit" }),
      h(
        "a",
        { class: "button", href: address("/record", { file }), download: true },
        say("page.download"),
      ),
      finished ? bgStatsLink(bgstats) : button(say("entry.go_on"), resume, { class: "resume" }),
    ),
  );
}
