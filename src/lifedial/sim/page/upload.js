// Sends a pattern file to the board.

import { latest, send } from "./board.js";
import { showProblem } from "./notice.js";

export function upload(file) {
  const limit = latest.upload_limit;
  if (file.size > limit?.bytes) return showProblem(`${file.name}: ${limit.refusal}`);
  const reader = new FileReader();
  reader.onload = () => send("load", file.name, reader.result.split(",")[1] ?? "");
  reader.onerror = () => showProblem(`${file.name}: it is not a file that can be read`);
  reader.readAsDataURL(file);
}
