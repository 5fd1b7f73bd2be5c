// The sheet with the computer's review of a finished game, the current one or one from the history.

import { DASHES } from "./chart.js";
import { showDialog } from "./dialog.js";
import { button, h, put, s } from "./dom.js";
import { icon, stamp } from "./icons.js";
import { request } from "./link.js";
import { openReview } from "./review.js";
import { say } from "./words.js";

const [WIDTH, HEIGHT] = [560, 320];
const LABEL = 22;

// The body of the sheet that was opened last. Its review goes on after the sheet is closed.
let latest;

export const analysisButton = (file) =>
  button(say("analysis.open"), () => openAnalysis(file), {
    class: "open-analysis",
    "data-key": `analysis ${file}`,
  });

async function openAnalysis(file) {
  const body = (latest = h("div", { id: "analysis" }, h("progress")));
  showDialog(say("analysis.title"), body);
  while (body === latest) {
    const reply = await request("/analysis", file ? { file } : {});
    if (reply.review) return put(body, report(reply.review, file));
    if ("error" in reply) {
      return put(body, h("p", { role: "alert" }, reply.error));
    }
    const [value, max] = reply.progress;
    const label = h("span", {}, say("analysis.progress", value, max));
    put(body, h("label", { class: "field" }, label, h("progress", { value, max })));
  }
}

const report = ({ players, moments, highlights, caveats }, file) => [
  h("h3", {}, say("analysis.chances")),
  chart(players, moments),
  h("div", { class: "row" }, players.map(key)),
  h("h3", {}, say("analysis.moments")),
  moments.length > 0
    ? h("ol", { id: "moments" }, moments.map(moment(file)))
    : h("p", {}, say("analysis.no_moments")),
  h("h3", {}, say("analysis.highlights")),
  highlights.map((text) => h("p", {}, text)),
  caveats.map((text) => h("p", { class: "aside" }, text)),
];

const key = ({ colour, label }) =>
  h("span", { class: "named" }, icon(colour), h("span", {}, label));

const moment =
  (file) =>
  ({ turn, step, colour, played, better, reason }) => {
    const told = () => [
      h("b", {}, say("analysis.turn", turn)),
      h("p", {}, h("small", {}, say("analysis.played", played.chance)), " ", played.text),
      h("p", {}, h("small", {}, say("analysis.better", better.chance)), " ", better.text),
      h("p", { class: "aside" }, reason),
    ];
    const show = () => openReview(file, step - 1, () => [...told(), analysisButton(file)]);
    return h("li", { "data-colour": colour }, told(), button(say("analysis.show"), show));
  };

function chart(players, moments) {
  const turns = Math.max(1, players[0].chances.length - 1);
  const x = (turn) => ((turn / turns) * WIDTH).toFixed(1);
  const y = (chance) => HEIGHT - (chance / 100) * HEIGHT;
  const level = (chance) => [
    s("path", { class: "grid", d: `M0 ${y(chance)}H${WIDTH}` }),
    s("text", { x: -8, y: y(chance), "text-anchor": "end" }, `${chance}%`),
  ];
  const stride = 10 * Math.ceil(turns / 80);
  const ticks = Array.from({ length: Math.floor(turns / stride) }, (_, at) => (at + 1) * stride);
  const tick = (turn) => s("text", { x: x(turn), y: HEIGHT + 18, "text-anchor": "middle" }, turn);
  const line = ({ colour, chances }, seat) => {
    // Lines that end together have their farmers in a column.
    const end = chances.at(-1);
    const before = players.slice(0, seat).filter((each) => each.chances.at(-1) === end).length;
    const d = `M${chances.map((chance, turn) => `${x(turn)} ${y(chance)}`).join("L")}`;
    const dot = ({ turn }) => s("circle", { cx: x(turn), cy: y(chances[turn]), r: 6 });
    return s(
      "g",
      { "data-colour": colour },
      s("path", { class: "series", d, "stroke-dasharray": DASHES[seat] }),
      moments.filter((each) => each.colour === colour).map(dot),
      stamp(colour, WIDTH + 18, y(end) + (end ? LABEL : -LABEL) * before, LABEL),
    );
  };
  return s(
    "svg",
    {
      id: "chances",
      viewBox: `-64 -16 ${WIDTH + 100} ${HEIGHT + 46}`,
      role: "img",
      "aria-label": say("analysis.chances"),
    },
    [0, 25, 50, 75, 100].map(level),
    s("text", { x: 0, y: HEIGHT + 18, "text-anchor": "middle" }, say("analysis.turns")),
    ticks.map(tick),
    players.map(line),
  );
}
