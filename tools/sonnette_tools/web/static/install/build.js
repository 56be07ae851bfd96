// The board's stored build: what it has already, under what was chosen on the page.

import { facts, Refusal } from "./facts.js";
import { listing, readJson } from "./update.js";

/** @typedef {{board: string, seats?: number, games?: string[]} & Record<string, unknown>} Choices */

const MOST_BYTES = 4096;

/**
 * The board may have been given its languages and games from somewhere else.
 * @param {{games?: unknown, languages?: unknown}} build @param {boolean} gamesAsBefore
 */
function refuseLoss({ games, languages }, gamesAsBefore) {
  const lacking = [languages ?? []].flat().find((code) => !facts.languages.includes(String(code)));
  if (lacking) {
    throw new Refusal(
      `The board speaks ${lacking}, which this site lacks: use sonnette flash with its sonnette.toml.`,
    );
  }
  const listed = [games].flat();
  if (gamesAsBefore && games && !facts.games.some(({ name }) => listed.includes(name))) {
    throw new Refusal("This site has none of the board's games: choose some in step 2.");
  }
}

/**
 * @param {import("./link.js").Link} link @param {Choices} choices
 * @param {(line: string) => void} say
 */
export async function buildFile(link, choices, say) {
  const present = ((await listing(link)).get(facts.buildFile) ?? 0) > 0;
  const stored = present
    ? readJson(await link.tail(facts.buildFile, MOST_BYTES), facts.buildFormat)
    : {};
  const usable = stored && (stored.board ?? choices.board) === choices.board;
  if (!usable) say("The board's stored build was damaged, or for another board. It starts afresh.");
  const build = { ...(usable ? stored : {}), ...choices, format: facts.buildFormat };
  refuseLoss(build, !("games" in choices));
  // With more seats than these list, the console would fall back on the default wiring.
  const wired = Math.min(
    ...[build.seat_order, build.pins?.bells, build.pins?.cs].map((list) => list?.length ?? 6),
  );
  if ((choices.seats ?? 0) > wired) {
    throw new Refusal(
      `This board's stored wiring is for ${wired} seats: choose no more, or change it with sonnette flash.`,
    );
  }
  return new TextEncoder().encode(JSON.stringify(build));
}
