// Carries out an update, in an order that a pulled cable leaves mendable. It follows
// install/update.py.

import { textOf, transform } from "../common.js";
import { facts, Refusal } from "./facts.js";
import { crc32, FOLDER, isPack, PLACEHOLDER, plan, stemOf } from "./plan.js";
import { BoardError } from "./repl.js";

/**
 * @typedef {import("./link.js").Link} Link
 * @typedef {import("./types.js").Files} Files
 */

const WORTH_NAMING = 16384;

/** @param {Link} link @returns {Promise<Map<string, number>>} */
export const listing = async (link) => new Map(Object.entries(await link.call("listing", "", 0)));

/** An object, or nothing if the file is not one in this format. @param {string} text @param {number} format */
export function readJson(text, format) {
  try {
    const read = JSON.parse(text);
    return read.format === format ? read : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Link} link @param {Files} files @returns {Promise<import("./plan.js").Survey>} */
async function survey(link, files) {
  const sizes = await listing(link);
  const listed =
    (sizes.get(facts.manifest) ?? 0) > 0
      ? await link.tail(facts.manifest, facts.mostManifestBytes)
      : "";
  const installed = new Map(Object.entries(readJson(listed, facts.manifestFormat)?.files ?? {}));
  const present = [...files.keys()].filter((path) => sizes.has(path));
  const large = present.filter((path) => (sizes.get(path) ?? 0) > facts.chunk);
  const checksums = new Map();
  for (const group of [
    present.filter((path) => !large.includes(path)),
    ...large.map((path) => [path]),
  ]) {
    const found = await link.call("checksums", group);
    for (const [place, path] of group.entries()) checksums.set(path, found[place]);
  }
  const [blockSize, free] = await link.call("space");
  const freeBlocks = free + 2 * [...sizes.values()].filter((size) => size === FOLDER).length;
  return { sizes, checksums, installed, blockSize, freeBlocks };
}

/**
 * @param {Link} link @param {string} path @param {Uint8Array<ArrayBuffer>} data
 * @param {(bytes: number) => void} advance
 */
async function send(link, path, data, advance) {
  await link.call("begin");
  for (let start = 0; start < data.length; start += facts.chunk) {
    const chunk = data.subarray(start, start + facts.chunk);
    await link.call(
      "append",
      btoa(textOf(await transform(chunk, new CompressionStream("deflate-raw")))),
    );
    advance(chunk.length);
  }
  if (!(await link.call("finish", path, crc32(data)))) {
    throw new Refusal(`${path} did not read back as it was sent: try again, on another cable.`);
  }
}

/**
 * Each game that the board would hold, largest first.
 * @param {Map<string, number>} onBoard Sizes, by path. @param {string[]} remove
 */
function gameSizes(onBoard, remove) {
  const sizes = new Map(facts.games.map(({ name, bytes }) => [name, bytes]));
  for (const [path, size] of onBoard) {
    if (isPack(path) && !sizes.has(stemOf(path))) sizes.set(stemOf(path), size);
  }
  const listed = [...sizes]
    .filter(([name]) => !remove.includes(name))
    .sort(([, one], [, other]) => other - one)
    .map(([name, size]) => `${name} ${Math.ceil(size / 1024)} KiB`);
  return ` The games take: ${listed.join(", ")}. This page can leave out only those added to it; sonnette flash can leave out any.`;
}

/** @param {Link} link @param {string} amount */
async function full(link, amount, advice = "") {
  const [size, name] = await link.call("heaviest");
  const largest = size >= WORTH_NAMING ? ` Your ${name} takes ${size >> 10} KiB.` : "";
  return new Refusal(
    `The board is full: free ${amount} by removing files of your own or added games, then try again.${largest}${advice}`,
  );
}

/**
 * Make the board's copy of `files` exact, and return what that took.
 * @param {Link} link @param {Files} files @param {string[]} remove Added packs.
 * @param {(done: number, total: number) => void} progress @param {(line: string) => void} say
 */
export async function update(link, files, remove, progress, say) {
  const board = await survey(link, files);
  const steps = plan(files, board, remove);
  if (steps.bytesShort) {
    throw await full(link, `${steps.bytesShort >> 10} KiB`, gameSizes(board.sizes, remove));
  }
  // The manifest goes after the removals and before the copies. main.py goes last.
  const rank = (/** @type {string} */ path) =>
    Number(path === facts.main) - Number(path === facts.manifest);
  const order = [...files]
    .filter(([path]) => steps.copy.includes(path) || (steps.copy.length && path === facts.main))
    .sort(([one], [other]) => rank(one) - rank(other) || (one < other ? -1 : 1));
  const total = order.reduce((sum, [, data]) => sum + data.length, 0);
  let done = 0;
  try {
    for (const [path, name] of Object.entries(steps.setAside)) {
      await link.call("rename", path, name);
      say(`Your ${path} was in the way: it is now ${name} on the board.`);
    }
    if (order.length) await send(link, facts.main, PLACEHOLDER, () => {});
    await link.call("remove", [...steps.stale, ...steps.outdated]);
    await link.call("make_folders", steps.folders);
    for (const [path, data] of order) {
      await send(link, path, data, (bytes) => {
        done += bytes;
        progress(done, total);
      });
    }
  } catch (error) {
    const number =
      error instanceof BoardError && /^OSError: (?:\[Errno )?(\d+)/.exec(String(error.cause))?.[1];
    if (number === "28") throw await full(link, "more");
    if (number === "30") {
      throw new Refusal(
        "Your boot.py makes the board's files read-only: on a Pico, Rescue below gets past it.",
      );
    }
    throw error;
  }
  return steps;
}
