// The table: starts the console, gives it a turn at every frame, and stops it when it must.

import { find } from "../common.js";
import * as card from "./card.js";
import { parts, startPython } from "./console.js";
import { take } from "./contacts.js";
import { listen, looking, releaseAll } from "./input.js";
import * as saves from "./saves.js";
import { show } from "./screens.js";
import * as seats from "./seats.js";
import * as speaker from "./speaker.js";
import { language, liked, say, translate } from "./words.js";

const banner = find("#banner", HTMLElement);
const stopped = find("#stopped", HTMLDialogElement);
let [now, asleep] = [0, false];
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** @param {"elsewhere" | "crashed" | "unloaded"} why @param {string} detail */
function stop(why, detail = "") {
  if (stopped.open) return;
  find("p", HTMLElement, stopped).textContent = say(why);
  find("pre", HTMLElement, stopped).textContent = detail;
  card.dialog.close();
  stopped.showModal();
  keepAwake();
}

/** @param {saves.Trouble | undefined} trouble */
function tell(trouble) {
  if (trouble === "elsewhere") {
    stop(trouble);
  } else if (trouble || banner.dataset.say === "unsaved") {
    banner.dataset.say = trouble ?? "unsaved";
    banner.hidden = !trouble;
    translate();
  }
}

function keepAwake() {
  wakeLock?.then((lock) => lock?.release());
  const wanted = !(asleep || document.hidden || stopped.open);
  // It is refused without HTTPS, or on a low battery. The game goes on.
  wakeLock = wanted ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

/** @param {import("../micropython.js").MicroPython} python */
function connect({ FS, pyimport }) {
  for (const [name, data] of saves.load(tell) ?? []) FS.writeFile(`/${name}`, data);
  return pyimport("page_table").Table({
    ...parts,
    filesChanged() {
      const names = FS.readdir("/").filter(saves.isSaved);
      tell(saves.save(new Map(names.map((name) => [name, FS.readFile(`/${name}`)]))));
    },
    /** @param {boolean} sleeping */
    standby(sleeping) {
      asleep = sleeping;
      seats.standby(asleep);
      keepAwake();
    },
    /** @param {string} code @param {number} hidden @param {number} bots @param {boolean} solo */
    report(code, hidden, bots, solo) {
      seats.mark(hidden, bots, solo);
      if (code === document.documentElement.lang) return;
      document.documentElement.lang = code;
      seats.label();
    },
  });
}

/** @param {import("../micropython.js").Table} table */
function run(table) {
  // Each look-up of a method makes a proxy, so those of every frame are looked up once.
  const { contact, frame, look } = table;

  function turn(last = false) {
    if (stopped.open) return;
    const { changes, until } = take(last);
    for (const { seat, button, closed, stamp } of changes) {
      const us = Math.round(stamp * 1000);
      contact(seat, button, closed, Math.floor(us / 1000), (us % 1000) * 1000);
    }
    look(looking());
    now = Math.max(now, Math.floor(until));
    frame(now);
    show();
  }

  function pause() {
    releaseAll();
    turn(true);
    if (stopped.open) return;
    table.pause();
    turn();
  }

  function openCard() {
    pause();
    if (stopped.open) return;
    if (!card.dialog.open) card.dialog.showModal();
    card.fill(table);
  }

  /** @param {string} action */
  function begin(action) {
    table.wake(now);
    if (action === "resume") return table.resume();
    const { game, people, bots } = card.choices();
    table.seat(game, people, bots);
    if (action === "play") table.play();
    if (action === "learn") table.teach();
  }

  table.switch_on(1 + card.usualBots(1), liked.join(" "));
  turn();
  card.fill(table);
  performance.mark("lobby");
  keepAwake();
  listen(seats.container);
  requestAnimationFrame(function again() {
    turn();
    requestAnimationFrame(again);
  });

  card.form.addEventListener("submit", ({ submitter }) =>
    begin(submitter?.getAttribute("value") ?? ""),
  );
  card.languages.addEventListener("change", () => {
    table.speak(card.languages.value);
    openCard();
  });
  find("#menu", HTMLElement).addEventListener("click", openCard);
  window.addEventListener("keydown", (event) => {
    if (event.code !== "Escape" || card.dialog.open) return;
    event.preventDefault();
    openCard();
  });
  window.addEventListener("pagehide", pause);
  document.addEventListener("visibilitychange", () => {
    keepAwake();
    if (document.hidden) pause();
    else table.wake(Math.floor(performance.now()));
  });
}

/**
 * For tests, and the browser's own console. Its `table` is on_page/page_table.py's.
 * @type {import("../micropython.js").MicroPython | undefined}
 */
export let python;

document.documentElement.lang = language();
translate();
card.dialog.showModal();
for (const gesture of ["pointerup", "keydown"]) window.addEventListener(gesture, speaker.allow);
window.addEventListener(
  "error",
  ({ error }) => error && stop("crashed", String(error.message).trim()),
);
stopped.addEventListener("cancel", (event) => event.preventDefault());
stopped.addEventListener("close", () => location.reload());
const fullScreen = find("#full-screen", HTMLElement);
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", async () => {
  await (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen());
  // Or the table would now lie over the card.
  card.dialog.close();
  card.dialog.showModal();
});

try {
  const progress = find("progress", HTMLProgressElement);
  python = await startPython((bytes) => {
    progress.value += bytes;
  });
} catch (error) {
  stop("unloaded", String(error));
}
if (python) {
  const table = connect(python);
  python.globals.set("table", table);
  run(table);
  // Without HTTPS there is none, and a private window may refuse it. The game goes on.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
