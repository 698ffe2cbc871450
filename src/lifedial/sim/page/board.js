// The line to this tab's virtual board. A message from it is an object whose keys are topics,
// and a request to it is a list: a name, then its arguments. The page has a few topics of its own.

import { Pacer } from "./pacer.js";

const SILENT_SECONDS = 4;
// Longer than the flash guard's memory, since the next board's guard knows nothing of this one's.
const RETRY_MS = 1100;
// One frame waits while the other is shown. Each one more would make a turned wheel 17 ms later.
const FRAMES_AHEAD = 2;
const STOPPED = `The simulator has stopped. Start it again with “lifedial sim --port ${location.port || 80}”, and this page carries on.`;
const SILENT = "The simulator is not answering. Is it suspended?";

const listeners = new Map();
let socket;
let whyClosed;
let silentChecks = 0;

/** The last value of each topic. */
export const latest = {};

export const pacer = new Pacer((frame) => {
  tell("shown");
  announce(frame);
});

export function on(topic, listener) {
  listeners.set(topic, [...(listeners.get(topic) ?? []), listener]);
}

export function announce(message) {
  Object.assign(latest, message);
  for (const [topic, value] of Object.entries(message)) {
    for (const listener of listeners.get(topic) ?? []) listener(value);
  }
}

/** A request that the page makes by itself. */
export function tell(...request) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** A request that the user has made. */
export function send(...request) {
  announce({ acted: request[0] });
  tell(...request);
}

/** Cut to fit a request. That is still too long for the board, so it is refused and not misread. */
export const asLine = (text) => text.trim().slice(0, 1000);

const setTrouble = (trouble) => trouble === latest.trouble || announce({ trouble });

export function connect() {
  whyClosed = STOPPED;
  socket = new WebSocket(`ws://${location.host}/board`);
  socket.onopen = () => {
    announce({ connected: true });
    for (let frame = 0; frame < FRAMES_AHEAD; frame++) tell("shown");
  };
  socket.onmessage = ({ data }) => {
    silentChecks = 0;
    setTrouble("");
    if (data instanceof Blob) return announce({ file: data });
    const message = JSON.parse(data);
    if ("wait" in message) pacer.add(message);
    else announce(message);
  };
  socket.onclose = ({ reason }) => {
    pacer.clear();
    setTrouble(reason || whyClosed);
    retry();
  };
}

// Browsers wait ever longer to open a socket that has failed, so a plain request goes first.
function retry() {
  setTimeout(() => fetch("/", { method: "HEAD" }).then(connect, () => {
    setTrouble(STOPPED);
    retry();
  }), RETRY_MS);
}

// A server that is suspended keeps its sockets open. Only frames that were asked for count.
setInterval(() => {
  silentChecks = socket.readyState === WebSocket.OPEN && pacer.isStarved ? silentChecks + 1 : 0;
  if (silentChecks >= SILENT_SECONDS) setTrouble(SILENT);
}, 1000);

// A page that the browser keeps for its Back button must not keep a board as well.
addEventListener("pagehide", () => {
  whyClosed = "Going back to where you were…";
  socket.close();
});
