// Wires the parts together, and redraws those that the server's news concern.

import { openAmend } from "./amend.js";
import { analysisButton } from "./analysis.js";
import { stayAwake } from "./awake.js";
import { wireBack } from "./back.js";
import { wireButtons } from "./buttons.js";
import { demoButton } from "./demo.js";
import { drawDevice } from "./device.js";
import { wireDialog } from "./dialog.js";
import { $, button, h, put } from "./dom.js";
import { openGame, uploadButton } from "./game.js";
import { wireGestures } from "./gestures.js";
import { guideButton } from "./guide.js";
import { drawGuests, wireGuests } from "./guests.js";
import { drawHint } from "./hint.js";
import { bgStatsLink, openHistory } from "./history.js";
import { dressIcons, loadIcons } from "./icons.js";
import { drawIsland } from "./island.js";
import { ask, canAct, connect, live, position, reconnect } from "./link.js";
import { drawLog, wireLog } from "./log.js";
import { drawMill } from "./mill.js";
import { drawNotices, succeeded } from "./notices.js";
import { drawOutlook } from "./outlook.js";
import { drawOwn, onOwnChange, own, refreshOwn } from "./own.js";
import { drawPad } from "./pad.js";
import { drawPlayers, drawSupply } from "./players.js";
import { recall, remember } from "./preferences.js";
import { drawResult } from "./result.js";
import {
  drawReview,
  openReview,
  refreshReview,
  review,
  reviewedFile,
  wireReview,
} from "./review.js";
import { openRules } from "./rules.js";
import { openSetup } from "./setup.js";
import { drawTurn, inMidTurn, onTurnChange, question, syncTurn } from "./turn.js";
import { say, translate } from "./words.js";

// The one chosen here before, then the browser's. With none of them known, the device's is used.
const LANGUAGES = [
  recall("language"),
  ...navigator.languages.map((tag) => tag.split("-")[0]),
].filter(Boolean);

function hear(news) {
  if (!live.table) return;
  const wanted = news.words && LANGUAGES.find((code) => code in news.words.languages);
  if (wanted && wanted !== news.words.language) return reconnect(wanted);
  if (news.words) drawWords();
  // A mend is of the table's game, and must take in what has been played since.
  else if (news.table && own.shown?.kept.game) refreshOwn();
  if (news.hello) drawGuests();
  if (news.panel) drawDevice(news.panel);
  if (news.table || news.words || news.lost) {
    draw();
  } else if (news.kept || news.line) {
    drawNotices();
    drawEnd();
  }
}

function drawWords() {
  translate();
  dressIcons();
  refreshReview();
  refreshOwn();
  const { language, languages } = live.words;
  put(
    $("language"),
    Object.entries(languages).map(([value, name]) =>
      h("option", { value, selected: value === language }, name),
    ),
  );
  put(
    $("ways-in"),
    button(say("entry.new_game"), openSetup, { class: "primary" }),
    guideButton(),
    demoButton(),
    uploadButton(),
  );
}

function draw() {
  syncTurn();
  drawNotices();
  drawReview();
  drawOwn();
  const { table } = live;
  const apart = review.scene ?? own.shown?.scene;
  const scene = apart ?? table.scene;
  const open = review.scene ? null : question();
  const acts = canAct() && !apart;
  const bare = table.connection === "live" ? "welcome" : "waiting";
  document.body.dataset.view = review.scene ? "review" : apart ? "own" : scene ? "game" : bare;
  $("undo").disabled = !(acts && table.can_undo);
  $("redo").disabled = !(acts && table.can_redo);
  for (const node of document.querySelectorAll(
    "[data-button], #ways-in button:not(.open-guide, .open-demo)",
  ))
    node.disabled = !acts;
  $("open-game").disabled = $("open-history").disabled = Boolean(own.shown);
  drawPad(apart ? null : scene);
  drawEnd();
  if (scene) drawScene(scene, open);
  stayAwake(Boolean(scene) && scene.phase !== "over");
  Object.assign(document.body.dataset, position());
}

function drawScene(scene, open) {
  const byKeys = document.activeElement.matches(":is([data-tap], #step-back):focus-visible");
  drawTurn(scene, open);
  drawHint(scene);
  document.body.dataset.mode = scene.mode;
  if (scene.mill.length) drawMill(scene, open);
  drawIsland(scene, open);
  drawSupply(scene, open);
  drawOutlook(scene);
  drawPlayers(scene, open, $("hide-scores").checked);
  drawLog(scene, canAct() && scene === live.table.scene);
  if (byKeys && !document.activeElement.dataset.tap) {
    (document.querySelector(inMidTurn() ? "[data-tap]" : ".target") ?? $("who")).focus();
  }
}

function drawEnd() {
  const apart = review.scene ?? own.shown?.scene;
  if (apart) return drawResult(apart, [review.scene?.chart && analysisButton(reviewedFile())]);
  drawResult(live.table.scene, [
    button(say("page.review"), () => openReview(), { id: "step-through", "data-key": "review" }),
    live.table.scene?.chart && analysisButton(),
    bgStatsLink(live.kept.bgstats),
    canAct() && button(say("entry.new_game"), openSetup, { "data-key": "new" }),
  ]);
}

function wireHeader() {
  for (const line of ["undo", "redo"]) {
    $(line).onclick = async () => succeeded(await ask("play", { ...position(), line }));
  }
  $("open-rules").onclick = openRules;
  $("open-game").onclick = openGame;
  $("open-history").onclick = () => openHistory();
  $("language").onchange = ({ target }) => {
    remember("language", target.value);
    LANGUAGES.unshift(target.value);
    reconnect(target.value);
  };
  $("hide-scores").checked = recall("hide-scores") === "true";
  $("hide-scores").onchange = ({ target }) => {
    remember("hide-scores", target.checked);
    draw();
  };
}

await loadIcons();
wireGestures();
wireBack();
wireDialog();
wireHeader();
wireButtons();
wireGuests();
wireLog(openAmend);
wireReview(draw);
onTurnChange(draw);
onOwnChange(draw);
connect(hear, LANGUAGES[0]);
