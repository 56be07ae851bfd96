// A conversation with service/agent.py on a board. It follows install/link.py.

import { bytesOf } from "../common.js";
import { facts, Refusal } from "./facts.js";
import { Repl } from "./repl.js";
import { Lost, Wire } from "./wire.js";

// With no path, no json.py of the maker's can stand in for the real one.
const JSON_MODULE =
  "import sys\np=sys.path[:]\nsys.path.clear()\nimport json\nsys.path.extend(p)\n";
const GET = "from micropython.org/download";

/**
 * The name of its pin table, if Sonnette can run on it.
 * @param {[string, number[], number, string]} identity
 */
export function identify([name, numbers, mpyFormat, machine]) {
  const [version, [major, minor]] = [numbers.join("."), facts.oldest];
  if (name !== "micropython" || (numbers[0] - major || numbers[1] - minor) < 0) {
    throw new Refusal(
      `The board runs ${name} ${version}: get MicroPython ${major}.${minor} or later ${GET}.`,
    );
  }
  if (mpyFormat !== facts.mpyFormat) {
    throw new Refusal(`MicroPython ${version} is too new for this Sonnette: get 1.28 ${GET}.`);
  }
  const chip = machine
    .replace(/.* with /, "")
    .toUpperCase()
    .replaceAll("-", "");
  if (chip === "ESP32S3" && version === "1.24.0") {
    throw new Refusal(
      `MicroPython 1.24.0 cannot drive the backlight of an ESP32-S3: get 1.24.1 or later ${GET}.`,
    );
  }
  if (!(chip in facts.chips)) {
    throw new Refusal(`This is a ${machine}: use a Pico, an ESP32-S3 or an ESP32.`);
  }
  return { board: facts.chips[chip], machine, version };
}

export class Link {
  /** Whether to restart the board at the end. */
  restart = true;

  /** @param {Repl} repl */
  constructor(repl) {
    this.repl = repl;
  }

  async identify() {
    const said = await this.repl.run(facts.scripts.identify);
    const [, name, numbers, format, machine] =
      /^\('(.*)', (\[.*\]), (\d+), ['"](.*)['"]\)$/.exec(said) ?? [];
    if (!name) throw new Lost();
    return identify([name, JSON.parse(numbers), Number(format), machine]);
  }

  async loadAgent() {
    await this.repl.run(JSON_MODULE + facts.scripts.agent);
  }

  /** @param {string} name @param {(string | number | string[])[]} values */
  call(name, ...values) {
    return this.#evaluate(`${name}(${JSON.stringify(values).slice(1, -1)})`);
  }

  /** The end of a file. @param {string} path @param {number} most */
  async tail(path, most) {
    const encoded = await this.#evaluate(
      `binascii.b2a_base64(tail(${JSON.stringify(path)},${most}))`,
    );
    return new TextDecoder().decode(bytesOf(atob(encoded)));
  }

  /** @param {string} expression */
  async #evaluate(expression) {
    const said = await this.repl.run(`print(json.dumps(${expression}))`);
    try {
      return JSON.parse(said);
    } catch {
      throw new Lost();
    }
  }
}

/**
 * Do `work` with the board's program stopped. It is restarted afterwards, whatever happened.
 * @template T
 * @param {SerialPort} port @param {(link: Link) => Promise<T>} work
 */
export async function connect(port, work) {
  const wire = await Wire.open(port, facts.patienceSeconds);
  const link = new Link(new Repl(wire));
  try {
    if (await link.repl.stop()) return await work(link);
    link.restart = false;
    throw new Refusal(
      "MicroPython does not answer: do step 1 if the board is new. On a console, hold both small " +
        "buttons of seat 1 while plugging in. For any other Pico, see Rescue below.",
    );
  } finally {
    // If the board has gone, that has been said already.
    if (link.restart) await link.repl.restart().catch(() => {});
    await wire.close();
  }
}
