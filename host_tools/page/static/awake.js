// Keeps the screen on while a game is being played. Browsers allow that on localhost and HTTPS only.

let wanted = false;
let lock = null;

export function stayAwake(on = wanted) {
  wanted = on;
  // The browser takes the lock away from a hidden page.
  const due = wanted && document.visibilityState === "visible";
  if (due) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

document.addEventListener("visibilitychange", () => stayAwake());
