// What the mutants in rewritten files call. A switch is asked only where its mutant would change something.
'use strict';

const { appendFileSync } = require('node:fs');
const settings = require('../settings');

const state = { mutant: settings.mutant, notesReach: Boolean(settings.reached), hits: 0, limit: 0 };

/** @type {Switches[]} */
const files = [];

/** @type {Record<string, (a: any, b: any) => unknown>} */
const operators = {
  '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b,
  '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '/': (a, b) => a / b, '%': (a, b) => a % b,
};

class Switches {
  /** @param {string} description */
  constructor(description) {
    /** @type {string[]} */
    this.names = JSON.parse(description).mutants;
    this.seen = new Uint8Array(this.names.length);
    this.on = this.names.indexOf(state.mutant);
    files.push(this);
  }

  /** @param {number} index */
  isOn(index) {
    state.hits++;
    if (isEndless()) throw new Error('bddup has ended a mutant that seems to loop forever');
    if (state.notesReach && !this.seen[index]) {
      this.seen[index] = 1;
      noteReached(this.names[index]);
    }
    return index === this.on;
  }

  /** @type {(index: number, other: unknown, value: unknown) => unknown} */
  choose(index, other, value) {
    return this.isOn(index) ? other : value;
  }

  /** @type {(index: number, value: unknown) => unknown} */
  holds(index, value) {
    return value || this.choose(index, true, value);
  }

  /** @type {(index: number, value: unknown) => unknown} */
  fails(index, value) {
    return value && this.choose(index, false, value);
  }

  /** @type {(index: number, value: unknown) => unknown} */
  negate(index, value) {
    return typeof value === 'number' && value !== 0 ? this.choose(index, -value, value) : value;
  }

  /** @type {(index: number, operator: string, other: string, a: unknown, b: unknown) => unknown} */
  operate(index, operator, other, a, b) {
    const value = operators[operator](a, b);
    // Objects would be converted twice.
    if (typeof a !== typeof b || (typeof a !== 'number' && (typeof a !== 'string' || operator === '+'))) return value;
    const changed = operators[other](a, b);
    return Object.is(changed, value) ? value : this.choose(index, changed, value);
  }

  /** @type {(index: number, value: unknown) => unknown} */
  spoil(index, value) {
    if (typeof value === 'boolean') return this.choose(index, !value, value);
    if (typeof value === 'number') return this.choose(index, value === 0 ? 1 : 0, value);
    if (typeof value === 'string') return this.choose(index, value ? '' : 'x', value);
    return Array.isArray(value) && value.length > 0 ? this.choose(index, [], value) : value;
  }
}

/** @param {string} name */
function noteReached(name) {
  try {
    appendFileSync(settings.reached, `${name}\n`);
  } catch {
    require('../stream').giveUp();
  }
}

/** @param {{mutant: string, reach: boolean}} job */
function startJob({ mutant, reach }) {
  process.env.BDDUP_MUTANT = state.mutant = mutant;
  state.notesReach = reach && Boolean(settings.reached);
  for (const file of files) {
    file.on = file.names.indexOf(mutant);
    if (reach) file.seen.fill(0);
  }
}

/** @param {number} limit the hits after which the next scenario counts as endless, or 0 */
function startCounting(limit) {
  state.hits = 0;
  state.limit = limit;
}

const isEndless = () => state.limit > 0 && state.hits > state.limit;

/** Returns what the line that ends a scenario says of its mutants. */
function stopCounting() {
  const outcome = { hits: state.hits, ...(isEndless() && { status: 'failed' }) };
  startCounting(0);
  return outcome;
}

module.exports = { Switches, startJob, startCounting, stopCounting };
