// What this browser remembers. Where it forbids storage, a choice holds until the page is closed.

const unstored = new Map();

export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    unstored.set(key, String(value));
  }
}
