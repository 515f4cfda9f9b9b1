// What the probes in rewritten files call. Nothing here may throw into the project's code.
'use strict';

const { undo } = require('../rewrite/edits');
const settings = require('../settings');
const { wrap } = require('../wrap');
const usage = require('./usage');

const { parse } = JSON;

/** @typedef {import('../rewrite/branches').Block & {file: File, index: number, id?: number}} Block */
/** @typedef {{args: unknown[], event?: import('./step').Event}} Call A call that glue makes. */

const state = {
  /** @type {import('./step').Step | undefined} */
  step: undefined,
  /** @type {Call | undefined} Its callee has not begun yet. */
  call: undefined,
  /** @type {Block[]} Their probes are silent until reset is called. */
  seen: [],
  /** It is set while glue works out what to log. */
  isLogging: false,
  /** @type {string[]} Says for each file without probes why it has none. */
  unprobed: [],
  /** It is set once any file has told that it has probes. */
  hasProbes: false,
};

/** @type {Set<unknown>} */
const loggers = new Set([console.log, console.info, console.debug, console.warn, console.error]);

function reset() {
  for (const { file, index } of state.seen) {
    file.seen[index] = 0;
    file.forget(index);
  }
  state.seen.length = 0;
  state.call = undefined;
  state.isLogging = false;
}

/**
 * Lets the step that is running take note of something.
 * @param {(step: import('./step').Step) => void} note
 */
function inStep(note) {
  const { step } = state;
  try {
    if (step) note(step);
  } catch (error) {
    step?.fail(error);
  }
}

class File {
  /**
   * @param {string} description
   * @param {(index: number) => void} forget makes a probe tell of its next hit
   */
  constructor(description, forget) {
    this.forget = forget;
    const { role, blocks, checks } = parse(description);
    state.hasProbes = true;
    /** @type {import('../roles').Role} */
    this.role = role;
    /** @type {Block[]} */
    this.blocks = blocks;
    this.blocks.forEach((block, index) => Object.assign(block, { file: this, index }));
    this.seen = new Uint8Array(blocks.length);
    /** @type {import('../rewrite/checks').Check[]} */
    this.checks = checks;
    /** @type {unknown[][]} */
    this.operands = [];
    /** @type {Call[]} */
    this.calls = [];
  }

  /** @param {number} index */
  hit(index) {
    if (this.seen[index]) return;
    const block = this.blocks[index];
    const call = block.entry && state.call;
    if (call) state.call = undefined;
    this.seen[index] = 1;
    state.seen.push(block);
    usage.hits.add(block);
    inStep((step) => step.addBlock(block, call));
  }

  /**
   * @param {number} site
   * @param {unknown[]} args
   */
  calling(site, args) {
    if (!state.isLogging) for (const value of args) state.step?.addGlueValue('arguments', value);
    reset();
    state.call = this.calls[site] = { args };
    return args;
  }

  /**
   * It is called again with what a promise gave.
   * @param {number} site
   * @param {unknown} value
   */
  returned(site, value) {
    const event = this.calls[site]?.event;
    state.call = undefined;
    if (event) inStep((step) => step.addResult(event, value));
    else state.step?.addGlueValue('results', value);
    return value;
  }

  /**
   * What is logged can come back to glue that has replaced the console or its stream.
   * @param {unknown} logger
   */
  logging(logger) {
    state.isLogging = loggers.has(logger) && ![process.stdout, process.stderr].some((s) => Object.hasOwn(s, 'write'));
  }

  /**
   * @param {number} index
   * @param {number} place
   * @param {unknown} value
   */
  operand(index, place, value) {
    (this.operands[index] ??= [])[place] = value;
    return value;
  }

  /**
   * @param {number} index
   * @param {unknown} value
   */
  checked(index, value) {
    inStep((step) => step.addCheck(this.checks[index], this.operands[index]?.splice(0) ?? []));
    return value;
  }

  /**
   * @param {number} index
   * @param {unknown} fails
   */
  guarded(index, fails) {
    return fails || this.checked(index, fails);
  }
}

function install() {
  const Opened = settings.hasMutants ? require('../mutants/switches').Switches : File;
  /** @type {(description: string, forget: (index: number) => void) => unknown} */
  const open = (description, forget) => new Opened(description, forget);
  const unprobed = (/** @type {string} */ why) => state.unprobed.push(why);
  Object.defineProperty(globalThis, '__bddup', { value: { open, unprobed, loaded: usage.loaded } });
  // The text of a function may be sent to a browser or a thread, where there is no probe.
  wrap(Function.prototype, 'toString', function (toString) {
    return undo(toString.call(this));
  });
}

module.exports = { install, state, reset, inStep };
