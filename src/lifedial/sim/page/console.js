// The board's serial console: its latest lines, and a line to type on.

import { asLine, on, send } from "./board.js";
import { byId, element } from "./parts/dom.js";

const KEPT_LINES = 100;
const log = byId("console");

on("console", (lines) => {
  const wasAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
  for (const { text, replays } of lines) {
    const line = log.appendChild(element(replays ? "button" : "div", text));
    if (replays) line.addEventListener("click", () => send("dial", text));
  }
  while (log.children.length > KEPT_LINES) log.firstChild.remove();
  if (wasAtEnd) log.scrollTop = log.scrollHeight;
});

byId("console-form").addEventListener("submit", (event) => {
  event.preventDefault();
  send("type", asLine(byId("console-line").value));
  event.target.reset();
});
