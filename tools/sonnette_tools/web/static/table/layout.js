// Where each seat goes: of all the ways to seat them, the one with the largest screens.

/**
 * A seat's middle, its size as its player sees it, and how far it is turned, in degrees.
 * @typedef {{x: number, y: number, width: number, height: number, turn: number}} Place
 * @typedef {{places: Place[], menu: {x: number, y: number}}} Layout
 */

// The lane that holds the menu's button.
const LANE = 44;
const SMALLEST_BELL = 76;

/**
 * How wide a seat's screen can be, with the buttons below it or beside it.
 * @param {Place} place
 */
export function fit({ width, height }) {
  const gap = Math.max(5, Math.min(width, height) / 45);
  const [across, down] = [width - 4 * gap, height - 5 * gap];
  const below = Math.min(across, ((down - gap - Math.max(SMALLEST_BELL, 0.3 * down)) * 4) / 3);
  const beside = Math.min(
    across - gap - Math.max(1.5 * SMALLEST_BELL, 0.3 * across),
    (down * 4) / 3,
  );
  return { screen: Math.max(below, beside), beside: beside > below, gap };
}

/**
 * Clockwise from the bottom: two facing rows, and a seat at `ends` of the two ends.
 * @param {number} seats @param {number} width @param {number} height
 * @param {number} ends @param {number} depth Of a seat at an end.
 * @returns {Layout}
 */
function round(seats, width, height, ends, depth) {
  const left = ends ? depth : 0;
  const span = width - ends * depth;
  const deep = (height - LANE) / 2;
  /** @param {number} count @param {number} y @param {number} turn */
  const row = (count, y, turn) =>
    Array.from({ length: count }, (_, place) => {
      const x = left + ((place + 0.5) * span) / count;
      return { x, y, width: span / count, height: deep, turn };
    });
  /** @param {number} x @param {number} turn */
  const end = (x, turn) => ({ x, y: height / 2, width: height, height: depth, turn });
  const places = [
    ...row(Math.ceil((seats - ends) / 2), height - deep / 2, 0).reverse(),
    ...(ends > 0 ? [end(depth / 2, 90)] : []),
    ...row(Math.floor((seats - ends) / 2), deep / 2, 180),
    ...(ends > 1 ? [end(width - depth / 2, 270)] : []),
  ];
  return { places, menu: { x: left + span / 2, y: height / 2 } };
}

/**
 * The same, turned a quarter, with its first seat still the nearest to the bottom edge.
 * @param {Layout} layout @param {number} width
 * @returns {Layout}
 */
function turned({ places, menu }, width) {
  const moved = places.map((place) => ({
    ...place,
    x: width - place.y,
    y: place.x,
    turn: (place.turn + 90) % 360,
  }));
  const first = Math.max(
    0,
    moved.findIndex((place) => place.turn === 0),
  );
  return {
    places: [...moved.slice(first), ...moved.slice(0, first)],
    menu: { x: width - menu.y, y: menu.x },
  };
}

/**
 * For a screen that stands up: all upright, with the first seat nearest the hands.
 * @param {number} seats @param {number} width @param {number} height @param {number} columns
 * @returns {Layout}
 */
function upright(seats, width, height, columns) {
  const [wide, deep] = [width / columns, (height - LANE) / Math.ceil(seats / columns)];
  const places = Array.from({ length: seats }, (_, seat) => {
    const row = Math.floor(seat / columns);
    const gaps = Math.max(0, (row + 1) * columns - seats);
    const x = ((seat % columns) + 0.5 + gaps / 2) * wide;
    const y = height - (row + 0.5) * deep;
    return { x, y, width: wide, height: Math.min(deep, 1.15 * wide), turn: 0 };
  });
  return { places, menu: { x: width / 2, y: LANE / 2 } };
}

/**
 * @param {number} seats @param {number} width @param {number} height
 * @param {boolean} flat Whether the screen lies on a table, with people all round it.
 */
export function layOut(seats, width, height, flat) {
  const ways = [];
  if (flat) {
    for (let ends = 0; ends <= Math.min(2, seats - 2); ends++) {
      for (let share = 0.2; share < 0.5; share += 0.01) {
        ways.push(round(seats, width, height, ends, share * width));
        ways.push(turned(round(seats, height, width, ends, share * height), width));
      }
    }
  } else {
    for (let columns = 1; columns <= seats; columns++) {
      ways.push(upright(seats, width, height, columns));
    }
  }
  /** @param {Layout} way */
  function merit(way) {
    const sizes = way.places.map((place) => fit(place).screen);
    // Nobody likes a neighbour's screen to be much larger than their own.
    return Math.min(...sizes) - (Math.max(...sizes) - Math.min(...sizes)) / 4;
  }
  return ways.reduce((best, way) => (merit(way) > merit(best) + 1 ? way : best));
}
