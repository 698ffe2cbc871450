// Drawing on the panel. A stroke is traced here, and goes to the board when the pen lifts.
// A second finger turns the stroke into a pinch.

import { latest, on, send } from "./board.js";
import { notify } from "./notice.js";
import { byId, onClick, squareAfter, squareAt } from "./parts/dom.js";
import { bringIntoView, cellPixels, zoom, zoomOut } from "./zoom.js";

const PITCH = 20;
const FINGER_PX = 20;
// A finger rolls a little as it taps, which is not yet a line.
const TAP_PX = 8;
const canvas = byId("pen");
const pen = canvas.getContext("2d");
const isByTouch = matchMedia("(pointer: coarse)");
const pointers = new Map();
let cursor = [0, 0];
let stroke = null;
let tap = null;

function trace() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { fillStyle: "#fffa", strokeStyle: "#fff", lineWidth: 2 });
  for (const [x, y] of stroke?.values() ?? []) {
    pen.fillRect(x * PITCH + 4, y * PITCH + 4, PITCH - 8, PITCH - 8);
  }
  pen.strokeRect(cursor[0] * PITCH + 1, cursor[1] * PITCH + 1, PITCH - 2, PITCH - 2);
}

/** Move the cursor. A stroke takes in every cell on the way, however fast the pointer went. */
function moveTo(target) {
  const steps = Math.max(1, ...target.map((end, axis) => Math.abs(end - cursor[axis])));
  for (let step = 0; step <= steps; step++) {
    const cell = cursor.map((start, axis) => Math.round(start + ((target[axis] - start) * step) / steps));
    stroke?.set(String(cell), cell);
  }
  cursor = target;
  trace();
}

const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const between = (one, other) => ({
  clientX: (one.clientX + other.clientX) / 2,
  clientY: (one.clientY + other.clientY) / 2,
});

canvas.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  stroke = pointers.size === 1 ? new Map() : null;
  tap = event.pointerType === "touch" ? event : null;
  cursor = squareAt(event, canvas, latest.grid);
  moveTo(cursor);
});
canvas.addEventListener("pointermove", (event) => {
  if (pointers.size > 1 && pointers.has(event.pointerId)) {
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, event).values()];
    zoom(distance(...after) / Math.max(1, distance(...before)), between(...before), between(...after));
  } else if (!tap || distance(tap, event) > TAP_PX) {
    tap = null;
    if (pointers.has(event.pointerId)) pointers.set(event.pointerId, event);
    moveTo(squareAt(event, canvas, latest.grid));
  }
});
for (const type of ["pointerup", "pointercancel"]) {
  canvas.addEventListener(type, ({ pointerId }) => {
    pointers.delete(pointerId);
    if (stroke && type === "pointerup") send("draw", [...stroke.values()]);
    stroke = tap = null;
    trace();
  });
}
canvas.addEventListener("keydown", (event) => {
  const target = squareAfter(event, cursor, latest.grid);
  if (target) {
    moveTo(target);
    bringIntoView(target);
  } else if (event.key === " " || event.key === "Enter") {
    event.preventDefault();
    if (!event.repeat) send("draw", [cursor]);
  }
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || canvas.hidden) return;
  if (document.activeElement === canvas) byId("draw").focus({ preventScroll: true });
  setDrawing(false);
});

function setDrawing(drawing) {
  byId("draw").textContent = drawing ? "Done" : "Draw";
  document.body.classList.toggle("drawing", drawing);
  canvas.hidden = !drawing;
  pointers.clear();
  if (!drawing) return zoomOut();
  send("hold_still");
  canvas.focus({ preventScroll: true });
  zoom(1);
  trace();
}

let isExplained = false;

function explain() {
  const how = isByTouch.matches ? "Tap or drag on the panel to draw. Pinch to zoom." : "Click or drag on the panel to draw.";
  if (!isExplained) notify({ text: `${how} Start on a lit cell to erase.` });
  isExplained = true;
}

onClick(byId("draw"), () => {
  setDrawing(canvas.hidden);
  explain();
});
onClick(byId("clear"), () => {
  setDrawing(true);
  send("clear");
  explain();
  // An empty panel has nothing to hide, so its cells may as well be large enough for a finger.
  if (isByTouch.matches) zoom(Math.max(1, FINGER_PX / cellPixels()));
});

on("paused", (paused) => paused || setDrawing(false));
on("grid", ({ width, height }) => {
  Object.assign(canvas, { width: width * PITCH, height: height * PITCH });
  cursor = [width >> 1, height >> 1];
});
