// The language file's texts, as the server sent them.

import { live } from "./link.js";

// The server lists the plural form of each number below 200. Beyond that they repeat each hundred.
const formOf = (number) => live.words.plurals[number < 200 ? number : 100 + (number % 100)];

export const say = (key, ...details) =>
  (live.words.texts[key] ?? key).replace(/\{(\d)(?:\|([^}]*))?\}/g, (_, index, forms) =>
    forms ? forms.split("|")[formOf(Math.abs(details[index]))] : details[index],
  );

export const nameOf = (token) => say(`name.${token}`);

export const regionName = (number) => live.words.regions[number - 1];

export function translate() {
  document.documentElement.lang = live.words.language;
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.dataset.say);
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say(node.dataset.label));
  }
}
