// Fingers, the mouse and keys. Each holds one thing down, and several may hold the same.

import { A, B, BELL, note } from "./contacts.js";

// In place of a button: a seat's screen, which is held to see a secret hand.
export const SCREEN = 3;
// By position, as in the window.
const POSITIONS = [
  ["Enter", "Space", "ArrowRight"],
  ["KeyZ", "KeyX", "KeyC"],
  ["KeyQ", "KeyW", "KeyE"],
  ["KeyR", "KeyT", "KeyY"],
  ["KeyI", "KeyO", "KeyP"],
  ["KeyV", "KeyB", "KeyN"],
];

/** @typedef {{seat: number, button: number}} Control */

/** @type {Map<string, Control>} */
export const KEYS = new Map([["NumpadEnter", { seat: 0, button: A }]]);
for (const [seat, codes] of POSITIONS.entries()) {
  for (const [place, button] of [A, BELL, B].entries()) KEYS.set(codes[place], { seat, button });
  KEYS.set(`Digit${seat + 1}`, { seat, button: SCREEN });
}

/** By pointer or key. @type {Map<number | string, Control>} */
const held = new Map();

/** @param {number} seat @param {number} button */
const elementOf = (seat, button) =>
  document.querySelector(`[data-seat="${seat}"] [data-button="${button}"]`);

/** @param {Control} control @param {boolean} closed @param {number} stamp */
function change({ seat, button }, closed, stamp) {
  if ([...held.values()].some((other) => other.seat === seat && other.button === button)) return;
  elementOf(seat, button)?.classList.toggle("down", closed);
  if (button !== SCREEN) note({ seat, button, closed, stamp });
}

/** @param {number | string} holder @param {Control} control @param {number} stamp */
function press(holder, control, stamp) {
  if (held.has(holder) || !elementOf(control.seat, control.button)) return;
  change(control, true, stamp);
  held.set(holder, control);
}

/** @param {number | string} holder @param {number} stamp */
function release(holder, stamp) {
  const control = held.get(holder);
  held.delete(holder);
  if (control) change(control, false, stamp);
}

/** For when the page will not be told that they have let go. */
export function releaseAll() {
  for (const holder of [...held.keys()]) release(holder, performance.now());
}

/** A bit for each seat whose screen is held. */
export const looking = () =>
  [...held.values()].reduce(
    (seats, { seat, button }) => seats | (Number(button === SCREEN) << seat),
    0,
  );

/** @param {HTMLElement} seats */
export function listen(seats) {
  seats.addEventListener("pointerdown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const seat = target.closest("[data-seat]")?.getAttribute("data-seat");
    const button = target.closest("[data-button]")?.getAttribute("data-button");
    if (seat && button && event.button === 0) {
      press(event.pointerId, { seat: Number(seat), button: Number(button) }, event.timeStamp);
    }
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    window.addEventListener(end, (event) => release(event.pointerId, event.timeStamp));
  }
  // Safari zooms and magnifies in spite of the style sheet, unless the touch itself is refused.
  for (const refused of ["touchstart", "contextmenu", "dragstart"]) {
    seats.addEventListener(refused, (event) => event.preventDefault(), { passive: false });
  }
  window.addEventListener("keydown", (event) => {
    const control = KEYS.get(event.code);
    const elsewhere = event.ctrlKey || event.metaKey || event.altKey;
    if (!control || elsewhere || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, control, event.timeStamp);
  });
  window.addEventListener("keyup", (event) => release(event.code, event.timeStamp));
  window.addEventListener("blur", releaseAll);
}
