// Watches the console start, and when it does not, finds whose file is in the way. It follows
// install/startup.py.

import { facts, Refusal } from "./facts.js";
import { hiding, unusedName } from "./plan.js";
import { REBOOTED } from "./repl.js";
import { listing } from "./update.js";
import { Lost } from "./wire.js";

/** @typedef {import("./link.js").Link} Link */

const BOOT = "boot.py";
const CRASHED = "--- Sonnette ";
const ENDINGS = [facts.started, CRASHED, REBOOTED, 'Type "help()" for more information.'];
const MOST_BOOT_BYTES = 4096;

/** An ESP32 comes with a boot.py of comments. @param {Link} link @param {number} size */
async function hasCode(link, size) {
  if (size <= 0 || size > MOST_BOOT_BYTES) return size > 0;
  return /^\s*[^#\s]/m.test(await link.tail(BOOT, size));
}

/**
 * Let the board run its own files, then stop it again.
 * @param {Link} link @param {boolean} withBoot
 * @returns {Promise<string | undefined>} What they said; nothing if boot.py did not end.
 */
async function release(link, withBoot) {
  const { repl } = link;
  let said;
  if (!withBoot || (await repl.bootPyEnds(facts.bootSeconds))) {
    said = await repl.startProgram(ENDINGS, facts.startSeconds);
    if (said.endsWith(CRASHED)) said += await repl.wire.listen(["\n\r\n"], facts.bootSeconds);
  }
  if (!(await repl.stop())) throw new Lost();
  await link.loadAgent();
  return said;
}

/**
 * The files that could stop the console, and what went wrong, if anything.
 * @param {Link} link @param {Map<string, number>} theirs
 * @returns {Promise<[string[], string?]>}
 */
async function attempt(link, theirs) {
  const boot = (await hasCode(link, theirs.get(BOOT) ?? 0)) ? [BOOT] : [];
  if (link.repl.onRescueFirmware)
    return boot.length ? [boot, "it runs first at every start"] : [[]];
  const suspects = [
    ...boot,
    ...hiding(facts.imported)
      .filter((path) => theirs.has(path))
      .sort(),
  ];
  const said = await release(link, boot.length > 0).catch((error) => {
    if (!(error instanceof Refusal && suspects.length)) throw error;
    throw new Refusal(
      `The board stopped answering when it ran your ${suspects.join(" or ")}: plug it in again ` +
        "and remove or rename that. For a Pico that stays silent, see Rescue below.",
    );
  });
  if (said === undefined) return [boot, `it is still running after ${facts.bootSeconds} seconds`];
  if (said.endsWith(facts.started)) return [suspects];
  const error = said.match(/^\w*(?:Error|Exception)\b[^\r\n]{0,100}/gm)?.at(-1);
  const named = [...said.matchAll(/File "\/*([^"]+)"/g)].map(([, path]) => `${path}/`);
  const blamed = suspects.filter((path) => named.some((name) => name.startsWith(`${path}/`)));
  return [
    blamed.length ? blamed : suspects,
    `the console did not start${error ? ` (${error})` : ""}`,
  ];
}

/**
 * Returns once the console has drawn its screens, or on rescue firmware, once it can.
 * @param {Link} link @param {import("./types.js").Files} ours
 * @param {(finding: string) => Promise<boolean>} maySetAside @param {(line: string) => void} say
 */
export async function seeStart(link, ours, maySetAside, say) {
  for (;;) {
    const sizes = await listing(link);
    const [suspects, trouble] = await attempt(
      link,
      new Map([...sizes].filter(([path]) => !ours.has(path))),
    );
    if (!trouble) {
      if (suspects.includes(BOOT))
        say(`Your ${BOOT} is still on the board, and runs before the console.`);
      return;
    }
    // Restarting now could put a Pico out of reach, in a boot.py that never ends.
    link.restart = false;
    if (!suspects.length) throw new Refusal(`Sonnette is copied, but ${trouble}.`);
    const finding = `Your ${suspects.join(" or ")} is in the way: ${trouble}.`;
    if (!(await maySetAside(finding))) throw new Refusal(`${finding} The board is left stopped.`);
    for (const path of suspects) {
      const name = unusedName(path, sizes);
      await link.call("rename", path, name);
      say(`Your ${path} is now ${name} on the board.`);
    }
    link.restart = true;
  }
}
