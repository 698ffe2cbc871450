// The light that LEDs throw on the acrylic: a tiny blurred picture, which the browser enlarges.

import { byId } from "./parts/dom.js";

const SPREAD = [0.06, 0.2, 0.48, 0.2, 0.06];
const REACH = SPREAD.length - 1;
const glow = byId("glow").getContext("2d");
let picture, across, light;

export function sizeGlow(grid) {
  picture = new ImageData(grid.width + REACH, grid.height + REACH);
  const { width, height } = picture;
  Object.assign(glow.canvas, { width, height });
  across = new Float32Array(3 * width * height);
  light = new Float32Array(3 * width * height);
}

/** Three bytes for each LED, in rows that are shorter than the glow's by its reach. */
export function paintGlow(channels) {
  const { width, height } = picture;
  const rowLength = 3 * (width - REACH);
  across.fill(0);
  light.fill(0);
  for (let from = 0; from < channels.length; from++) {
    if (!channels[from]) continue;
    const to = from + 3 * REACH * Math.floor(from / rowLength);
    for (let step = 0; step <= REACH; step++) across[to + 3 * step] += SPREAD[step] * channels[from];
  }
  for (let from = 0; from < across.length; from++) {
    if (!across[from]) continue;
    for (let step = 0; step <= REACH; step++) light[from + 3 * width * step] += SPREAD[step] * across[from];
  }
  for (let pixel = 0; pixel < width * height; pixel++) {
    const peak = Math.max(light[3 * pixel], light[3 * pixel + 1], light[3 * pixel + 2]);
    for (let channel = 0; channel < 3; channel++) {
      picture.data[4 * pixel + channel] = (255 * light[3 * pixel + channel]) / peak;
    }
    // Faint light is lifted and strong light held back, so a crowd of LEDs does not wash out.
    picture.data[4 * pixel + 3] = (150 * peak) / (peak + 90);
  }
  glow.putImageData(picture, 0, 0);
}
