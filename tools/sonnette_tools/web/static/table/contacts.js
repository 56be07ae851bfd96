// Puts the buttons' changes in the order of their own timestamps, whichever handler ran first.

export const [BELL, A, B] = [0, 1, 2];
// A ring waits this long for one that was made before it and is reported after.
const GATHER_MS = 25;

/** @typedef {{seat: number, button: number, closed: boolean, stamp: number}} Change */

/** @type {(Change & {due: number})[]} */
const waiting = [];

/** @param {Change} change */
export function note(change) {
  const ring = change.button === BELL && change.closed;
  waiting.push({ ...change, due: ring ? performance.now() + GATHER_MS : 0 });
  waiting.sort((one, other) => one.stamp - other.stamp);
}

/**
 * The changes whose order is settled, and how far the console's clock may go: not past a ring that
 * is still waiting, or a bot or a timer could overtake it.
 * @param {boolean} all For when there will be no next frame.
 */
export function take(all) {
  const now = performance.now();
  /** @type {Change[]} */
  const changes = [];
  // Equal stamps go together, to be a tie.
  while (
    waiting.length &&
    (all || waiting[0].due <= now || waiting[0].stamp === changes.at(-1)?.stamp)
  ) {
    changes.push(...waiting.splice(0, 1));
  }
  return { changes, until: Math.min(now, waiting[0]?.stamp ?? now) };
}
