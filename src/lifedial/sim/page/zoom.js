// Magnifies the panel for drawing.

import { latest, pacer } from "./board.js";
import { byId, clamp, enable, onClick } from "./parts/dom.js";

const LARGEST_CELL_PX = 48;
const BUTTON_FACTOR = 1.6;
const KEY_FACTORS = { "+": BUTTON_FACTOR, "=": BUTTON_FACTOR, "-": 1 / BUTTON_FACTOR };
// The flash guard judges the whole panel and not a corner of it, so a magnified one changes slowly.
const ZOOMED_PICTURE_MS = 200;
const frame = byId("matrix");
const sheet = byId("sheet");
// The sheet's corner is in widths and heights of the frame.
let view = { scale: 1, left: 0, top: 0 };

export const cellPixels = () => (view.scale * frame.clientWidth) / latest.grid.width;

function middle() {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return { clientX: left + width / 2, clientY: top + height / 2 };
}

/** Magnify by a factor, and bring what lay under one point of the screen to another. */
export function zoom(factor, from = middle(), to = from) {
  const box = frame.getBoundingClientRect();
  const most = Math.max(1, (view.scale * LARGEST_CELL_PX) / cellPixels());
  const scale = clamp(view.scale * factor, 1, most);
  const edge = (corner, before, after) => clamp(after - ((before - corner) * scale) / view.scale, 1 - scale, 0);
  const across = ({ clientX }) => (clientX - box.left) / box.width;
  const down = ({ clientY }) => (clientY - box.top) / box.height;
  view = { scale, left: edge(view.left, across(from), across(to)), top: edge(view.top, down(from), down(to)) };
  for (const [name, value] of Object.entries(view)) sheet.style.setProperty(`--${name}`, value);
  pacer.leastMs = scale > 1 ? ZOOMED_PICTURE_MS : 0;
  enable(byId("zoom-out"), scale > 1);
  enable(byId("zoom-in"), scale < most);
}

export const zoomOut = () => view.scale > 1 && zoom(0);

/** Slide the sheet until a cell is within the frame. */
export function bringIntoView([x, y]) {
  const [box, whole, size] = [frame.getBoundingClientRect(), sheet.getBoundingClientRect(), cellPixels()];
  const cell = { clientX: whole.left + (x + 0.5) * size, clientY: whole.top + (y + 0.5) * size };
  zoom(1, cell, {
    clientX: clamp(cell.clientX, box.left + size, box.right - size),
    clientY: clamp(cell.clientY, box.top + size, box.bottom - size),
  });
}

onClick(byId("zoom-in"), () => zoom(BUTTON_FACTOR));
onClick(byId("zoom-out"), () => zoom(1 / BUTTON_FACTOR));

byId("pen").addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key in KEY_FACTORS && !ctrlKey && !metaKey) zoom(KEY_FACTORS[key]);
});

// A touchpad's pinch comes as scrolling with Ctrl.
byId("pen").addEventListener("wheel", (event) => {
  const { ctrlKey, clientX, clientY, deltaX, deltaY } = event;
  if (!ctrlKey && view.scale === 1) return;
  event.preventDefault();
  if (ctrlKey) zoom(Math.exp(-clamp(deltaY, -30, 30) / 100), event);
  else zoom(1, event, { clientX: clientX - deltaX, clientY: clientY - deltaY });
}, { passive: false });
