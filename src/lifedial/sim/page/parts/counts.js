// Half a rule as nine neighbour counts, laid out as its three wheels add them up.

import { element } from "./dom.js";

const COUNTS_BY_WHEEL = [[8, 7, 6], [5, 4, 3], [2, 1, 0]];
const worthOf = (count) => 2 ** (count % 3);

/** Boxes to click, and each wheel's sum. Gives a function that shows the counts of a rule. */
export function makeBoxes(row, label, onToggle) {
  const sums = COUNTS_BY_WHEEL.map((counts) => {
    const boxes = counts.map((count) => {
      const box = Object.assign(element("button", count), { ariaLabel: `${label} ${count}`, value: count });
      box.append(element("small", `+${worthOf(count)}`));
      box.addEventListener("click", () => onToggle(count));
      return box;
    });
    const sum = element("span", "", "sum");
    row.appendChild(element("div", "", "trio")).append(...boxes, sum);
    return sum;
  });

  return (chosen) => {
    for (const box of row.querySelectorAll("button")) box.ariaPressed = chosen.includes(Number(box.value));
    COUNTS_BY_WHEEL.forEach((counts, wheel) => {
      const worths = counts.filter((count) => chosen.includes(count)).map(worthOf);
      sums[wheel].textContent = worths.reduce((sum, worth) => sum + worth, 0);
    });
  };
}

/** The three counts over each wheel. Gives a function that lights those of a rule. */
export function makeLamps(bank) {
  const lamps = [];
  bank.prepend(...COUNTS_BY_WHEEL.map((counts) => {
    const trio = Object.assign(element("span", "", "lamps"), { ariaHidden: true });
    trio.append(...counts.map((count) => (lamps[count] = element("b", count))));
    return trio;
  }));
  return (chosen) => lamps.forEach((lamp, count) => lamp.classList.toggle("lit", chosen.includes(count)));
}
