// The choice of games. Built-in ones are all in the program, and the board shows those chosen.
// An added pack is a file of its own.

import { copyOf, find } from "../common.js";
import { facts, Refusal } from "./facts.js";
import { packPath } from "./plan.js";
import { readJson } from "./update.js";

const [choosing, list] = [find("#choosing", HTMLSelectElement), find("#games", HTMLElement)];

/**
 * What to store in the board's build, and which added packs are not wanted.
 * @returns {{build: {games?: string[]}, remove: string[]}}
 */
export function chosenGames() {
  if (list.hidden) return { build: {}, remove: [] };
  const ticked = [...list.querySelectorAll("input")].filter(({ checked }) => checked);
  const games = ticked.map(({ value }) => value);
  if (!games.length) throw new Refusal("Choose at least one game.");
  const unwanted = facts.games.filter(({ name, added }) => added && !games.includes(name));
  for (const { name, title, basedOn } of facts.games) {
    const base = unwanted.find((game) => game.name === basedOn);
    if (base && games.includes(name)) throw new Refusal(`${title} needs ${base.title}: tick both.`);
  }
  // With no list the console shows every game, even one that a later version brings.
  const build = { games: games.length < facts.games.length ? games : undefined };
  return { build, remove: unwanted.map(({ name }) => name) };
}

/** Take these packs out of the files, and out of the list of them.
 * @param {import("./types.js").Files} files @param {string[]} names */
export function leaveOut(files, names) {
  if (!names.length) return;
  const text = new TextDecoder().decode(files.get(facts.manifest));
  const manifest = readJson(text, facts.manifestFormat);
  for (const path of names.map(packPath)) {
    files.delete(path);
    delete manifest.files[path];
  }
  files.set(facts.manifest, new TextEncoder().encode(JSON.stringify(manifest)));
}

for (const { name, title } of facts.games) {
  const label = copyOf("#game");
  find("input", HTMLInputElement, label).value = name;
  label.append(title);
  list.append(label);
}
const follow = () => list.toggleAttribute("hidden", !choosing.value);
choosing.addEventListener("change", follow);
follow();
