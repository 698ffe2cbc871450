// A value that the browser keeps, the same in every tab. It is stored as {"version": N, "value": …}.
//
// Nothing that cannot be read is ever lost. A later release's value is left alone, and a damaged one
// is copied to "<key>.damaged" as soon as it is found. Without storage, a value lasts as the tab does.

export class Store {
  #key;
  #version;
  #soundPart;
  #onTrouble;
  #onDamage;
  #unstored;

  /** `soundPart` takes anything, and gives a sound value with as much of it as can be used. */
  constructor(key, { version, soundPart, onChange, onTrouble, onDamage }) {
    this.#key = key;
    this.#version = version;
    this.#soundPart = soundPart;
    this.#onTrouble = onTrouble;
    this.#onDamage = onDamage;
    addEventListener("storage", (event) => [key, null].includes(event.key) && onChange());
    if (!this.#isSound()) this.update((value) => value);
  }

  get value() {
    return this.#unstored ?? this.#soundPart(this.#record()?.value);
  }

  /** Change the value as it is now, which another tab may have written. */
  update(change) {
    const value = change(this.value);
    try {
      this.#write(value);
      this.#unstored = undefined;
    } catch (error) {
      if (!this.#unstored) this.#onTrouble(error instanceof LaterVersion ? error.message : "its storage is off or full");
      this.#unstored = value;
    }
  }

  #stored() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }

  #record() {
    try {
      return JSON.parse(this.#stored());
    } catch {
      return null;
    }
  }

  #isSound() {
    return [null, this.#text(this.#soundPart(this.#record()?.value))].includes(this.#stored());
  }

  #write(value) {
    if (this.#record()?.version > this.#version) throw new LaterVersion("a later Lifedial has used it");
    if (!this.#isSound()) this.#copyAside();
    localStorage.setItem(this.#key, this.#text(value));
  }

  #copyAside() {
    const isTaken = (key) => ![null, this.#stored()].includes(localStorage.getItem(key));
    let key = `${this.#key}.damaged`;
    for (let number = 2; isTaken(key); number++) key = `${this.#key}.damaged.${number}`;
    localStorage.setItem(key, this.#stored());
    this.#onDamage(key);
  }

  #text(value) {
    return JSON.stringify({ version: this.#version, value });
  }
}

class LaterVersion extends Error {}

export const listOf = (value, isSound) => (Array.isArray(value) ? value.filter(isSound) : []);
