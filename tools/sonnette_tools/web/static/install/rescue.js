// Makes a MicroPython that runs neither boot.py nor main.py. It follows install/rescue.py.

import { bytesOf, textOf } from "../common.js";
import { facts, Refusal } from "./facts.js";

// A UF2 file is made of blocks, each with a page of flash after its heading.
const [BLOCK, HEADING, PAGE, SECTOR] = [512, 32, 256, 4096];
const MAGIC = "UF2\nWQ]\x9e";
const [ADDRESS, NUMBER, COUNT] = [12, 20, 24];

/** @param {Uint8Array<ArrayBuffer>} uf2 It is changed in place. */
export function rescueImage(uf2) {
  const text = textOf(uf2);
  const starts = Array.from({ length: Math.ceil(uf2.length / BLOCK) }, (_, block) => block * BLOCK);
  const word = (/** @type {number} */ at) => new DataView(uf2.buffer).getUint32(at, true);
  const last = uf2.length - BLOCK;
  const whole = last >= 0 && last % BLOCK === 0 && word(last + NUMBER) + 1 === word(last + COUNT);
  let code = starts.map((at) => text.slice(at + HEADING, at + HEADING + PAGE)).join("");
  const changes = Object.entries(facts.rescueChanges);
  if (
    !whole ||
    starts.some((at) => !text.startsWith(MAGIC, at)) ||
    changes.some(([old]) => !code.includes(old))
  ) {
    throw new Refusal(
      "That is not a whole MicroPython UF2: get your Pico's from micropython.org/download.",
    );
  }
  if (
    starts.some(
      (at) => word(at + ADDRESS) % SECTOR === 0 && text.startsWith("littlefs", at + HEADING + 8),
    )
  ) {
    throw new Refusal("That would replace the board's files: use MicroPython's own UF2.");
  }
  for (const [old, changed] of changes) code = code.replaceAll(old, changed);
  for (const [page, at] of starts.entries()) {
    uf2.set(bytesOf(code.slice(page * PAGE, (page + 1) * PAGE)), at + HEADING);
  }
  return uf2;
}
