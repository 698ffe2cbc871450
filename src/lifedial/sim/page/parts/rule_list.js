// A list of rules to choose from, such as the favourites. An entry is {rule, density, title}.

import { element } from "./dom.js";

export const isSame = (one, other) => one.rule === other?.rule && one.density === other.density;

export const describe = ({ title, density }) => `${title} at density ${density}`;

/** Gives a function that shows the entries, and marks the one that plays. */
export function makeRuleList(list, { onChoose, onDrop }) {
  let shown = [];

  function item(entry) {
    const choose = element("button", entry.title);
    choose.ariaLabel = choose.title = describe(entry);
    choose.append(element("small", `${entry.rule.slice(0, 3)} ${entry.rule.slice(3)} · ${10 * entry.density}%`));
    choose.addEventListener("click", () => onChoose(entry));
    const row = element("li");
    row.append(choose);
    if (onDrop) {
      const drop = Object.assign(element("button", "×", "drop"), { ariaLabel: `Drop ${describe(entry)}` });
      // The next entry slides under the pointer, where a double click would drop it too.
      drop.addEventListener("click", ({ detail }) => detail > 1 || onDrop(entry));
      row.append(drop);
    }
    return row;
  }

  return (entries, playing) => {
    // The same entries keep their buttons, and so the keyboard keeps its place.
    if (JSON.stringify(entries) !== JSON.stringify(shown)) list.replaceChildren(...entries.map(item));
    shown = entries;
    entries.forEach((entry, at) => (list.children[at].ariaCurrent = isSame(entry, playing)));
  };
}
