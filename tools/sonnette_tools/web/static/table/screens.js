// The seats' screens, and a spare: what the program sends down the wire, as canvases.

export const WIDTH = 320;
export const HEIGHT = 240;

// RGB565 to the four bytes of a canvas's pixel.
const COLOURS = Uint32Array.from({ length: 1 << 16 }, (_, packed) => {
  const [red, green, blue] = [packed >> 11, (packed >> 5) & 63, packed & 31];
  const widened = [(red << 3) | (red >> 2), (green << 2) | (green >> 4), (blue << 3) | (blue >> 2)];
  return widened[0] | (widened[1] << 8) | (widened[2] << 16) | (255 << 24);
});

export const screens = Array.from({ length: 7 }, () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const image = new ImageData(WIDTH, HEIGHT);
  return { canvas, image, pixels: new Uint32Array(image.data.buffer), changed: false };
});

let area = { seats: 0, x: 0, y: 0, width: 1, mirrored: false, filled: 0 };

/**
 * @param {number} seats A bit for each screen.
 * @param {number} x @param {number} y @param {number} width @param {boolean} mirrored
 */
export function choose(seats, x, y, width, mirrored) {
  area = { seats, x, y, width, mirrored, filled: 0 };
}

/** @param {Uint8Array} bytes Big-endian RGB565. */
export function write(bytes) {
  const { seats, x, y, width, mirrored, filled } = area;
  const count = bytes.length / 2;
  area.filled += count;
  for (const [seat, screen] of screens.entries()) {
    if (!((seats >> seat) & 1)) continue;
    screen.changed = true;
    for (let n = 0; n < count; n++) {
      const [row, column] = [Math.floor((filled + n) / width), (filled + n) % width];
      const at = (y + row) * WIDTH + x + (mirrored ? width - 1 - column : column);
      screen.pixels[at] = COLOURS[(bytes[2 * n] << 8) | bytes[2 * n + 1]];
    }
  }
}

export function show() {
  for (const screen of screens) {
    if (screen.changed) screen.canvas.getContext("2d")?.putImageData(screen.image, 0, 0);
    screen.changed = false;
  }
}
