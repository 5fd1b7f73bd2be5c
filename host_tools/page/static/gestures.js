// One gesture has one effect. Every tap and key passes here first, so no control needs a guard of its own.
//
// A control that counts each tap, such as a step through a game or a button of the device, says so
// with `data-repeats` on itself or on a parent.

import { answered } from "./link.js";

const DOUBLE_MS = 500;
const FINGER_PX = 32;
const TYPED_IN = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
const NONE = { at: -Infinity, target: null };
const WORKING_KEYS = /^(Arrow|Enter$|Backspace$)/;

// The latest gesture that was let through. It is `busy` until the server has answered it.
let last = { ...NONE };
let byMouse = true;
let echo = false;
let tabbed = false;

export function wireGestures() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", (event) => {
    byMouse = event.pointerType === "mouse";
    tabbed = false;
    // These act as the pointer comes down, before any click has been counted.
    const repeater = event.target.closest("[data-repeats]");
    echo = Boolean(repeater) && !repeater.contains(last.target) && isNear(event) && isSoon(event);
    if (echo) swallow(event);
  });
  // A finger's tap comes as a mousedown too, which would focus a field or open a list.
  listen("mousedown", (event) => {
    echo = isEcho(event);
    if (echo) swallow(event);
    else if (!event.button) begin(event, { x: event.clientX, y: event.clientY });
  });
  listen("click", (event) => (echo && event.detail ? swallow(event) : awaitAnswer()));
  listen("keydown", onKey);
}

// Whether a key is meant for the page as a whole, and not for what has the focus. Whoever moves about
// by Tab means the control in focus. One that was only clicked has done its job.
export function isFree({ key, target }) {
  if (target.closest(`${TYPED_IN}, dialog, form, [type=range]`)) return false;
  if (!tabbed || target === document.body) return true;
  return key !== "Enter" && !target.matches("input, select");
}

function begin({ timeStamp, target }, where) {
  last = { at: timeStamp, target, ...where };
}

function awaitAnswer() {
  const gesture = last;
  gesture.busy = true;
  setTimeout(() => answered().then(() => (gesture.busy = false)));
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const isSoon = (event) => event.timeStamp - last.at < DOUBLE_MS;

// The place counts and not the control, for the first tap may have brought another one there.
const isNear = (event) => Math.hypot(event.clientX - last.x, event.clientY - last.y) < FINGER_PX;

function isEcho(event) {
  const exempt = event.target.closest(`[data-repeats], ${TYPED_IN}`);
  if (!isNear(event) || exempt?.contains(last.target)) return false;
  // A mouse counts its clicks by the user's own setting. Not every browser counts a finger's.
  const double = event.detail === 2 || (isSoon(event) && (!byMouse || event.detail > 2));
  return double || (last.busy && event.target === last.target);
}

function onKey(event) {
  const { key, target } = event;
  tabbed ||= key === "Tab";
  const presses = key === "Enter" || (key === " " && !target.matches(TYPED_IN));
  if (!presses) last = { ...NONE };
  else if (last.key && (event.repeat || last.busy || isSoon(event))) return swallow(event);
  if (WORKING_KEYS.test(key) && isFree(event)) {
    // Left alone, the key would work the control that was clicked last.
    if (key === "Enter" || target.matches("input, select")) event.preventDefault();
  } else if (
    key === "Enter" &&
    target.matches("input, select") &&
    fieldsBeside(target).length > 1
  ) {
    event.preventDefault();
    const fields = fieldsBeside(target);
    fields[fields.indexOf(target) + 1]?.focus();
  } else if (presses && target !== document.body && !target.closest("[data-repeats]")) {
    begin(event, { key });
    awaitAnswer();
  }
}

// Enter sends a form only if this is its one field. Otherwise it goes on to the next.
const fieldsBeside = ({ form }) =>
  [...(form?.querySelectorAll("input:enabled, select:enabled") ?? [])].filter(
    (field) => field.offsetParent,
  );
