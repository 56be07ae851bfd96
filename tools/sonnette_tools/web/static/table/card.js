// The start card: a game, who plays, and the language.

import { copyOf, find } from "../common.js";
import { HEIGHT, screens, show, WIDTH } from "./screens.js";

/**
 * @typedef {import("../micropython.js").Table} Table
 * @typedef {{name: string, title: string, tagline: string}} Game
 * @typedef {{games: Game[], languages: {code: string, name: string}[], waiting: string | null}} Offer
 */

const MOST_SEATS = 6;
// The largest picture that the lobby shows.
const PICTURE = 104;
// Below this many pixels across, there is room for only two seats of a good size.
const PHONE = 500;

export const dialog = find("#card", HTMLDialogElement);
export const form = find("form", HTMLFormElement, dialog);
export const languages = find("#language", HTMLSelectElement);

/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

// Of the game that is chosen.
let needs = { fewest: 2, bots: true };

/** @param {number} people */
export function usualBots(people) {
  if (people > 1) return 0;
  return Math.min(innerWidth, innerHeight) < PHONE ? 1 : 2;
}

export function choices() {
  const data = new FormData(form);
  const [game, people, bots] = ["game", "people", "bots"].map((name) => String(data.get(name)));
  return { game, people: Number(people), bots: Number(bots) };
}

/** Offer only tables at which the game can be played. */
function fitPlayers() {
  const [fewestPeople, mostBots] = needs.bots ? [1, MOST_SEATS] : [needs.fewest, 0];
  const people = Math.max(Number(radios("people").value), fewestPeople);
  radios("people").value = String(people);
  for (const radio of radios("people")) radio.disabled = Number(radio.value) < fewestPeople;
  for (const radio of radios("bots")) {
    const bots = Number(radio.value);
    radio.disabled = bots > mostBots || people + bots < needs.fewest || people + bots > MOST_SEATS;
  }
  const missing = needs.fewest - people;
  radios("bots").value = String(missing > 0 ? Math.max(missing, usualBots(people)) : 0);
}

/** @param {Table} table @param {string} game */
function choose(table, game) {
  needs = JSON.parse(table.needs(game));
  fitPlayers();
}

/** @param {Table} table @param {Game} game @param {boolean} chosen */
function tile(table, { name, title, tagline }, chosen) {
  const element = copyOf("#game");
  const radio = find("input", HTMLInputElement, element);
  Object.assign(radio, { value: name, checked: chosen });
  radio.addEventListener("change", () => choose(table, name));
  find("b", HTMLElement, element).textContent = title;
  find("small", HTMLElement, element).textContent = tagline;
  const spare = screens[screens.length - 1];
  spare.pixels.fill(0);
  table.draw_picture(name);
  show();
  const picture = find("canvas", HTMLCanvasElement, element).getContext("2d");
  picture?.drawImage(spare.canvas, (PICTURE - WIDTH) / 2, (PICTURE - HEIGHT) / 2);
  return element;
}

/** Fill it in from the console, keeping what was chosen. @param {Table} table */
export function fill(table) {
  /** @type {Offer} */
  const offer = JSON.parse(table.offer());
  const { game } = choices();
  const chosen = offer.games.find(({ name }) => name === game) ?? offer.games[0];
  const tiles = offer.games.map((entry) => tile(table, entry, entry === chosen));
  find("#games", HTMLElement).replaceChildren(...tiles);
  if (chosen.name !== game) choose(table, chosen.name);
  languages.replaceChildren(...offer.languages.map(({ code, name }) => new Option(name, code)));
  languages.value = document.documentElement.lang;
  const waiting = offer.games.find(({ name }) => name === offer.waiting);
  find("#waiting", HTMLElement).hidden = !waiting;
  find("#waiting b", HTMLElement).textContent = waiting?.title ?? "";
  dialog.classList.add("ready");
  find(waiting ? "[value=resume]" : "[value=play]", HTMLElement, form).focus({
    preventScroll: true,
  });
}

for (const [name, first] of Object.entries({ people: 1, bots: 0 })) {
  const chips = Array.from({ length: MOST_SEATS }, (_, place) => {
    const [chip, value] = [copyOf("#number"), String(first + place)];
    Object.assign(find("input", HTMLInputElement, chip), { name, value, checked: !place });
    chip.append(value);
    return chip;
  });
  find(`#${name}`, HTMLElement).append(...chips);
}
find("#people", HTMLElement).addEventListener("change", fitPlayers);
