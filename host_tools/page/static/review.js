// Stepping back and forth through a game, the current one or one from the history.

import { layer } from "./back.js";
import { closeDialog } from "./dialog.js";
import { $, put } from "./dom.js";
import { address, request } from "./link.js";
import { succeeded } from "./notices.js";
import { say } from "./words.js";

const LAST = 99999;

// `scene` is null while the live game shows.
export const review = { scene: null };

// The address of the record of the game that shows.
export const recordAddress = () => address("/record", review.scene ? source : {});

// The file of the history that shows, if it is not the current game.
export const reviewedFile = () => source?.file;

let source, wanted, redraw, moment;
let fetching = false;

export function wireReview(listener) {
  redraw = listener;
  const moves = {
    first: () => 0,
    earlier: () => wanted - 1,
    later: () => wanted + 1,
    last: () => LAST,
  };
  for (const [name, move] of Object.entries(moves)) $(name).onclick = () => go(move());
  $("slider").oninput = (event) => go(+event.target.value);
  $("leave").onclick = leaveReview;
}

// `note` gives what to show above the board for as long as it stays at that step.
export async function openReview(file, step = LAST, note = null) {
  moment = note && { step, note };
  closeDialog();
  source = file ? { file } : {};
  review.scene = null;
  await go(step);
  $("slider").focus({ preventScroll: true });
  scrollTo(0, 0);
}

export function leaveReview() {
  source = review.scene = null;
  redraw();
}

export const refreshReview = () => source && go(wanted);

// One request at a time, for the step wanted last.
async function go(step) {
  wanted = Math.max(0, Math.min(step, review.scene?.steps ?? LAST));
  if (fetching) return;
  fetching = true;
  const [from, asked] = [source, wanted];
  const reply = await request("/review", { ...from, step: asked });
  fetching = false;
  if (!source || !succeeded(reply)) return;
  if (from === source) review.scene = reply.scene;
  if (from !== source || asked !== wanted) go(wanted);
  else wanted = reply.scene.step;
  redraw();
}

export function drawReview() {
  $("review").hidden = !review.scene;
  layer("review", review.scene, leaveReview);
  if (!review.scene) return;
  const { date, players } = review.scene;
  const facts = [date, players.map((player) => player.label).join(", ")].filter(Boolean);
  const which = source.file ? "page.review_kept" : "page.review_current";
  $("reviewed").textContent = say(which, facts.join(" · "));
  put($("moment"), moment?.step === review.scene.step && moment.note());
  $("download-reviewed").href = recordAddress();
  $("slider").max = review.scene.steps;
  $("slider").value = wanted;
  $("step").textContent = say("page.step", review.scene.step, review.scene.steps);
}
