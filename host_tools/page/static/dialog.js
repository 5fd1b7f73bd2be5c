// The one dialog, which each sheet fills in its turn.

import { layer } from "./back.js";
import { $, put } from "./dom.js";
import { succeeded } from "./notices.js";

export function wireDialog() {
  $("close").onclick = closeDialog;
  // A phone's own Back may close it without asking.
  $("dialog").onclose = noteLayer;
}

const noteLayer = () => layer("sheet", $("dialog").open, closeDialog);

export function showDialog(title, ...content) {
  $("dialog-title").textContent = title;
  put($("dialog-body"), content);
  if ($("dialog").open) return;
  $("dialog").querySelector(".error").textContent = "";
  $("dialog").showModal();
  noteLayer();
}

// Closes the sheet if the reply is no refusal, and tells whether it did.
export function finish(reply) {
  const done = succeeded(reply);
  if (done) closeDialog();
  return done;
}

export function closeDialog() {
  $("dialog").close();
  noteLayer();
}
