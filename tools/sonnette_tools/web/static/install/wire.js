// A serial port as text, a character for each byte, with no wait that can last for ever.

import { bytesOf, textOf } from "../common.js";
import { Refusal } from "./facts.js";

const BAUD = 115200;
// What is older than this, and was not waited for, is an old program's chatter.
const MOST_HEARD = 1 << 18;

export class Lost extends Refusal {
  constructor() {
    super(
      "Lost the board: check the cable, plug it in again and press Install. Nothing saved is lost.",
    );
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export class Wire {
  #heard = "";
  #lost = false;
  #wake = () => {};
  /** @type {ReadableStreamDefaultReader<Uint8Array> | undefined} */
  #reader;
  #reading = Promise.resolve();
  #port;
  #writer;
  #patience;

  /** @param {SerialPort} port @param {number} patience In seconds. */
  static async open(port, patience) {
    try {
      await port.open({ baudRate: BAUD, bufferSize: 16384 });
    } catch {
      throw new Refusal(
        "The port would not open: close Thonny or whatever else is using it. On Linux, join the " +
          "dialout group, then log out and in again.",
      );
    }
    return new Wire(port, patience);
  }

  /** @param {SerialPort} port @param {number} patience */
  constructor(port, patience) {
    if (!port.writable) throw new Lost();
    this.#port = port;
    this.#patience = patience;
    this.#writer = port.writable.getWriter();
    this.#reading = this.#read();
  }

  async #read() {
    // A garbled byte, as when an ESP32 starts, ends one stream and the port offers another.
    while (!this.#lost && this.#port.readable) {
      this.#reader = this.#port.readable.getReader();
      try {
        for (let next = await this.#reader.read(); next.value; next = await this.#reader.read()) {
          this.#heard = (this.#heard + textOf(next.value)).slice(-MOST_HEARD);
          this.#wake();
        }
        break;
      } catch {
        await pause(0);
      } finally {
        this.#reader.releaseLock();
      }
    }
    this.#lost = true;
    this.#wake();
  }

  /** Whether `promise` is kept in time. @param {Promise<unknown>} promise @param {number} ms */
  #within(promise, ms) {
    return new Promise((done) => {
      const timer = setTimeout(done, ms, false);
      promise
        .then(
          () => done(true),
          () => done(false),
        )
        .finally(() => clearTimeout(timer));
    });
  }

  /** @param {string} text */
  async write(text) {
    if (!(await this.#within(this.#writer.write(bytesOf(text)), 1000 * this.#patience))) {
      throw new Lost();
    }
  }

  /**
   * @param {(heard: string) => number} end Where what is wanted ends; 0 if it has not come.
   * @param {number} seconds
   * @returns {Promise<string>} Empty if the time runs out.
   */
  async #take(end, seconds) {
    const deadline = performance.now() + 1000 * seconds;
    while (!end(this.#heard)) {
      if (this.#lost) throw new Lost();
      const left = deadline - performance.now();
      if (left <= 0) return "";
      const more = new Promise((done) => {
        this.#wake = () => done(true);
      });
      await this.#within(more, left);
    }
    const taken = this.#heard.slice(0, end(this.#heard));
    this.#heard = this.#heard.slice(taken.length);
    return taken;
  }

  /** Up to the first of `endings`, and with it. @param {string[]} endings */
  listen(endings, seconds = this.#patience) {
    return this.#take((heard) => {
      const found = endings.filter((ending) => heard.includes(ending));
      const ends = found.map((ending) => heard.indexOf(ending) + ending.length);
      return ends.length ? Math.min(...ends) : 0;
    }, seconds);
  }

  /** @param {number} count */
  read(count) {
    return this.#take((heard) => (heard.length < count ? 0 : count), this.#patience);
  }

  async close() {
    this.#lost = true;
    await Promise.allSettled([this.#reader?.cancel(), this.#reading, this.#writer.abort()]);
    this.#writer.releaseLock();
    // An unplugged port may refuse.
    await this.#port.close().catch(() => {});
  }
}
