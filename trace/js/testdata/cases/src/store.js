const names = new Set();
let visits = 0;

class Store {
  #units = new Map();
  #notes = [];
  #listener;

  receive(item, n) {
    this.#units.set(item, this.units(item) + n);
    if (this.#listener) setTimeout(() => this.#listener(item), Math.random() * 4);
  }

  units(item) {
    return this.#units.get(item) ?? 0;
  }

  sell(item, n) {
    if (this.units(item) < n) throw new Error('too few');
    this.#units.set(item, this.units(item) - n);
  }

  find(item) {
    return this.#units.has(item) ? { item, units: this.units(item) } : undefined;
  }

  label(item) {
    return String(this.units(item));
  }

  note(text) {
    this.#notes.push(text);
  }

  watch(listener) {
    this.#listener = listener;
  }

  audit() {
    return [...this.#units.values()].every((n) => n >= 0);
  }

  register(name) {
    if (names.has(name)) return;
    names.add(name);
  }

  visit() {
    return ++visits;
  }
}

/** Nothing that glue writes here is seen by the probe. */
const settings = {};

module.exports = { Store, settings };
