// Works out what an update must do to a board's files. It follows install/plan.py.

import { bytesOf } from "../common.js";
import { facts } from "./facts.js";

export const FOLDER = -1;
export const PLACEHOLDER = bytesOf(facts.placeholder);

/**
 * @typedef {import("./types.js").Files} Files
 * @typedef {object} Survey
 * @property {Map<string, number>} sizes
 * @property {Map<string, number | null>} checksums
 * @property {Map<string, number>} installed
 * @property {number} blockSize
 * @property {number} freeBlocks
 */

/** @param {Uint8Array} bytes */
export function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** Every path at which MicroPython looks for one of these. @param {string[]} modules */
export const hiding = (modules) =>
  modules
    .flatMap((name) => [name, `lib/${name}`])
    .flatMap((path) => [path, `${path}.py`, `${path}.mpy`]);

/** @param {string} path @param {Map<string, number>} taken */
export function unusedName(path, taken) {
  let name = `${path}.bak`;
  for (let number = 2; taken.has(name); number++) name = `${path}.bak${number}`;
  return name;
}

/** @param {string} path */
const parents = (path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** @param {string} name */
export const packPath = (name) => facts.packPath.split("*").join(name);

/** @param {string} path */
export const stemOf = (path) => /([^/]+)\.[^/.]*$/.exec(path)?.[1] ?? "/";

/** @param {string} path */
export const isPack = (path) => path === packPath(stemOf(path));

/**
 * What an installer put there, less the packs that are to stay and the folders of what does.
 * @param {Files} files @param {Survey} board @param {string[]} remove
 */
function replaceable(files, board, remove) {
  /** @param {string} path */
  function ours(path) {
    if (isPack(path)) return files.has(path) || remove.map(packPath).includes(path);
    if (path === facts.main) {
      const known = [board.installed.get(path) ?? -1, crc32(PLACEHOLDER)];
      return known.includes(board.checksums.get(path) ?? Number.NaN);
    }
    const guessed = !board.installed.size && facts.ourKinds.some((kind) => path.endsWith(kind));
    const likely = board.sizes.get(path) === FOLDER || files.has(path) || guessed;
    const listed = board.installed.has(path) || [facts.manifest, facts.buildFile].includes(path);
    return listed || (path.startsWith("sonnette/") && likely);
  }
  const paths = [...board.sizes.keys()];
  const occupied = new Set(paths.filter((path) => !ours(path)).flatMap(parents));
  return new Set(paths.filter((path) => ours(path) && !occupied.has(path)));
}

/**
 * The board keeps its added packs, but for those named in `remove`.
 * @param {Files} files @param {Survey} board @param {string[]} remove
 */
export function plan(files, board, remove) {
  const ours = replaceable(files, board, remove);
  const paths = [...files.keys()];
  const folders = new Set(paths.flatMap(parents));
  const copy = [...files]
    .filter(([path, data]) => board.checksums.get(path) !== crc32(data))
    .map(([path]) => path);
  const shadows = hiding(
    paths.flatMap((path) => /^lib\/(?:.*\/)?(.*)\.m?py$/.exec(path)?.[1] ?? []),
  ).concat(
    paths.filter((path) => /\/.*\.m?py$/.test(path)).map((path) => path.replace(/mpy$/, "py")),
  );
  /** @type {Record<string, string>} */
  const setAside = {};
  /** @type {[string[], string[]]} */
  const [unwanted, outdated] = [[], []];
  for (const path of [...board.sizes.keys()].sort().reverse()) {
    const wanted = board.sizes.get(path) === FOLDER ? folders.has(path) : files.has(path);
    if (wanted && !copy.includes(path)) continue;
    if (!ours.has(path)) {
      if (files.has(path) || folders.has(path) || shadows.includes(path)) {
        setAside[path] = unusedName(path, board.sizes);
      }
    } else if (wanted && ![facts.main, facts.manifest, facts.buildFile].includes(path)) {
      outdated.push(path);
    } else if (!wanted && path !== facts.buildFile) {
      unwanted.push(path);
    }
  }
  const stale = unwanted.filter(
    (path) => !parents(path).some((folder) => Object.hasOwn(setAside, folder)),
  );
  const missing = [...folders].filter((path) => board.sizes.get(path) !== FOLDER).sort();

  /** @param {(number | undefined)[]} sizes */
  const blocks = (sizes) =>
    sizes.reduce((/** @type {number} */ sum, size = 0) => {
      if (size === FOLDER) return sum + 2;
      return sum + (size > board.blockSize / 8 ? Math.ceil(size / (board.blockSize - 8)) : 0);
    }, 0);
  const freed = blocks([...stale, ...outdated].map((path) => board.sizes.get(path)));
  const needed =
    blocks(copy.map((path) => files.get(path)?.length)) + 2 * missing.length + facts.spareBlocks;
  const bytesShort = copy.length
    ? Math.max(0, needed - freed - board.freeBlocks) * board.blockSize
    : 0;
  return { setAside, stale, outdated, folders: missing, copy, bytesShort };
}
