// The seats as they are seen: their places, lights, keys and backlight.

import { copyOf, find } from "../common.js";
import { KEYS, releaseAll } from "./input.js";
import { fit, layOut } from "./layout.js";
import { screens } from "./screens.js";
import { say, translate } from "./words.js";

const table = find("#table", HTMLElement);
export const container = find("#seats", HTMLElement);
// A screen that is touched is taken to lie flat, unless one person has it to themselves.
const touched = matchMedia("(pointer: coarse)");
// The brightness that a console starts with.
const USUAL_PERCENT = 70;

/** @type {HTMLElement[]} */
let seats = [];
let alone = false;

/** @param {number} count */
export function lay(count) {
  if (count === seats.length) return;
  releaseAll();
  seats = screens.slice(0, count).map(({ canvas }, seat) => {
    const element = copyOf("#seat");
    element.dataset.seat = String(seat);
    find(".screen", HTMLElement, element).prepend(canvas);
    return element;
  });
  container.replaceChildren(...seats);
  arrange();
  label();
}

function arrange() {
  if (!seats.length) return;
  const flat = touched.matches && !alone;
  const shown = seats.filter((seat) => !seat.hidden).length;
  const { places, menu } = layOut(shown, table.clientWidth, table.clientHeight, flat);
  for (const [seat, place] of places.entries()) {
    const { screen, beside, gap } = fit(place);
    const { x, y, width, height, turn } = place;
    for (const [name, pixels] of Object.entries({ x, y, width, height, screen, gap })) {
      seats[seat].style.setProperty(`--${name}`, `${pixels}px`);
    }
    seats[seat].style.rotate = `${turn}deg`;
    seats[seat].classList.toggle("beside", beside);
  }
  table.style.setProperty("--menu-x", `${menu.x}px`);
  table.style.setProperty("--menu-y", `${menu.y}px`);
}

/** In the page's language, with what is printed on this keyboard if the browser will say. */
export async function label() {
  translate();
  const printed = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
  /** @type {Record<string, string>} */
  const named = { Enter: say("enter"), Space: say("space"), ArrowRight: "→" };
  for (const [code, { seat, button }] of KEYS) {
    const key = seats[seat]?.querySelector(`[data-button="${button}"] kbd`);
    const typed = code.startsWith("Key") ? printed?.get(code)?.toUpperCase() : undefined;
    if (key) key.textContent = named[code] ?? typed ?? code.slice(-1);
  }
}

/** @param {number} seat @param {number} index @param {number} rgb */
export function light(seat, index, rgb) {
  // A dim LED still shows its colour, where a dim pixel would be black.
  const parts = [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
  const most = Math.max(...parts);
  const colour = `rgb(${parts.map((part) => (255 * part) / (most || 1)).join(" ")} / ${Math.sqrt(most / 255)})`;
  seats[seat].querySelectorAll("i")[index].style.color = colour;
}

/** @param {number} percent */
export function backlight(percent) {
  table.style.setProperty("--backlight", String((percent / USUAL_PERCENT) ** 0.3));
}

/** @param {boolean} asleep */
export function standby(asleep) {
  table.classList.toggle("asleep", asleep);
}

/**
 * @param {number} hidden A bit for each seat whose hand is not being shown.
 * @param {number} bots A bit for each seat that a bot has.
 * @param {boolean} solo Whether the first seat is playing alone, and may have all the room.
 */
export function mark(hidden, bots, solo) {
  for (const [seat, element] of seats.entries()) {
    element.hidden = solo && seat > 0;
    element.classList.toggle("veiled", Boolean((hidden >> seat) & 1));
    element.classList.toggle("bot", Boolean((bots >> seat) & 1));
  }
  alone = container.querySelectorAll(".seat:not(.bot, [hidden])").length <= 1;
  arrange();
}

new ResizeObserver(arrange).observe(table);
touched.addEventListener("change", arrange);
