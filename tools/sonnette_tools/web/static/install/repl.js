// MicroPython's raw REPL, on a board whose old program may print, loop or not listen.
// It follows install/repl.py, whose comments give the reason for each step.

import { bytesOf, textOf } from "../common.js";
import { facts, Refusal } from "./facts.js";
import { Lost, pause } from "./wire.js";

const [RAW_REPL, FRIENDLY_REPL, INTERRUPT, RUN] = ["\r\x01", "\r\x02", "\r\x03", "\x04"];
const [RAW_PASTE, SEND_MORE] = ["\x05A\x01", "\x01"];
const RAW_BANNER = "raw REPL; CTRL-B to exit\r\n";
export const REBOOTED = "soft reboot\r\n";
const { scripts } = facts;

/** An exception on the board; `cause` is its last line. */
export class BoardError extends Refusal {
  /** @param {string} cause */
  constructor(cause) {
    super(`The board reported ${cause}: press Install again.`, { cause });
  }
}

export class Repl {
  onRescueFirmware = false;

  /** @param {import("./wire.js").Wire} wire */
  constructor(wire) {
    this.wire = wire;
  }

  /** Reach a raw REPL with nothing of any program left. */
  async stop() {
    if (!(await this.#interrupt())) return false;
    await this.#send(scripts.builtIns + scripts.longWatchdog + scripts.hideBoot);
    this.onRescueFirmware = (await this.#reboot()).endsWith(facts.rescueRebooted);
    const stopped = (await this.wire.listen([RAW_BANNER], 2)) || (await this.#interrupt());
    await this.#send(scripts.builtIns + scripts.restoreBoot);
    await this.#send(scripts.stopDma + scripts.flashAsRoot);
    await this.#send("print(6*'=',end='')");
    return Boolean(stopped && (await this.wire.listen(["======\x04\x04>"])));
  }

  /** @param {number} seconds */
  async bootPyEnds(seconds) {
    await this.#send(scripts.longWatchdog);
    return Boolean((await this.#reboot()) && (await this.wire.listen([RAW_BANNER], seconds)));
  }

  /** As at power-on. @param {string[]} endings @param {number} seconds */
  async startProgram(endings, seconds) {
    await this.#send(scripts.longWatchdog);
    await this.wire.write(FRIENDLY_REPL);
    return (await this.#reboot()) && this.wire.listen(endings, seconds);
  }

  async restart() {
    await this.#send(scripts.restart);
  }

  /** What `code` prints. Raw paste lets the board set the pace. @param {string} code */
  async run(code) {
    const { wire } = this;
    await wire.write(RAW_PASTE);
    const reply = await wire.read(4);
    if (!reply.startsWith("R\x01")) throw new Lost();
    const window = reply.charCodeAt(2) | (reply.charCodeAt(3) << 8);
    const text = textOf(new TextEncoder().encode(code));
    for (let start = 0; start < text.length; start += window) {
      if (start && (await wire.read(1)) !== SEND_MORE) throw new Lost();
      await wire.write(text.slice(start, start + window));
    }
    await wire.write(RUN);
    const heard = [];
    for (const ending of [RUN, RUN, `${RUN}>`]) {
      const part = await wire.listen([ending]);
      if (!part) throw new Lost();
      heard.push(new TextDecoder().decode(bytesOf(part.slice(0, -ending.length))).trim());
    }
    const [, output, error] = heard.map((part) => part.slice(part.lastIndexOf("\n") + 1));
    if (error) throw new BoardError(error);
    return output;
  }

  async #interrupt() {
    const deadline = performance.now() + 1000 * facts.patienceSeconds;
    while (performance.now() < deadline) {
      for (const keys of [INTERRUPT, INTERRUPT, RAW_REPL]) {
        await this.wire.write(keys);
        await pause(20);
      }
      if (await this.wire.listen([RAW_BANNER], 0.1)) return true;
    }
    return false;
  }

  /** Without raw paste's handshake, which any stray output breaks. @param {string} code */
  async #send(code) {
    const text = RAW_REPL + code + RUN;
    for (let start = 0; start < text.length; start += 128) {
      await this.wire.write(text.slice(start, start + 128));
      await pause(20);
    }
  }

  async #reboot() {
    await this.wire.write(RUN);
    return this.wire.listen([REBOOTED]);
  }
}
