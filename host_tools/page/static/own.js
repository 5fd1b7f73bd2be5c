// A game that this page shows by itself, such as the guide's. The device and the history never hear of it.

import { layer } from "./back.js";
import { closeDialog } from "./dialog.js";
import { $, put } from "./dom.js";
import { request } from "./link.js";
import { succeeded } from "./notices.js";

// The server's latest answer that had a scene, or null while the table's game shows.
export const own = { shown: null };

let current, redraw;

export const onOwnChange = (listener) => (redraw = listener);

// `kind` names the server's side of it. `bar(shown)` gives the content of the bar above the board.
export function openOwn(kind, fields, bar) {
  closeDialog();
  current = { kind, bar };
  own.shown = null;
  return tellOwn(fields).then(succeeded);
}

// Sends these fields with those that the server wanted kept, and shows the scene that comes back.
export async function tellOwn(fields) {
  const [asked, before] = [current, own.shown];
  const body = JSON.stringify({ taps: [], ...before?.kept, ...fields });
  const reply = await request(`/own/${asked.kind}`, {}, body);
  // An answer to an earlier stage of the game must not replace a later one.
  const stands = JSON.stringify(before?.kept) === JSON.stringify(own.shown?.kept);
  if (reply.scene && asked === current && stands) {
    own.shown = reply;
    redraw();
    if (!before) scrollTo(0, 0);
  }
  return reply;
}

export function leaveOwn() {
  current = own.shown = null;
  redraw();
}

export const refreshOwn = () => own.shown && tellOwn();

export function drawOwn() {
  $("own").hidden = !own.shown;
  layer("own", own.shown, leaveOwn);
  put($("own"), own.shown && current.bar(own.shown));
}
