// A value that the browser keeps, the same in every tab. It is stored as {"version": N, "value": …}.
//
// Nothing that cannot be read is ever lost. A later release's value is left alone, and a damaged one
// is copied to "<key>.damaged" before it is written over. Without storage, a value lasts as the tab does.

export class Store {
  #key;
  #version;
  #soundPart;
  #onTrouble;
  #unstored;

  /** `soundPart` takes anything, and gives a sound value with as much of it as can be used. */
  constructor(key, { version, soundPart, onChange, onTrouble }) {
    this.#key = key;
    this.#version = version;
    this.#soundPart = soundPart;
    this.#onTrouble = onTrouble;
    addEventListener("storage", (event) => [key, null].includes(event.key) && onChange());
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

  #record() {
    try {
      return JSON.parse(localStorage.getItem(this.#key));
    } catch {
      return null;
    }
  }

  #write(value) {
    if (this.#record()?.version > this.#version) throw new LaterVersion("a later Lifedial has used it");
    const stored = localStorage.getItem(this.#key);
    const isSound = stored === null || stored === this.#text(this.#soundPart(this.#record()?.value));
    if (!isSound) localStorage.setItem(`${this.#key}.damaged`, stored);
    localStorage.setItem(this.#key, this.#text(value));
  }

  #text(value) {
    return JSON.stringify({ version: this.#version, value });
  }
}

class LaterVersion extends Error {}

export const listOf = (value, isSound) => (Array.isArray(value) ? value.filter(isSound) : []);
