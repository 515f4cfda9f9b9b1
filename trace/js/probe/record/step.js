// Collects the events of one step, or of the hooks between two.
'use strict';

const { digest } = require('../digest');
const settings = require('../settings');
const stream = require('../stream');
const { idOf } = require('./ids');
const { spell, statusOf } = require('./values');

/** @typedef {import('./file').Block} Block */
/**
 * @typedef {object} Event
 * @property {string} kind
 * @property {string} name
 * @property {string[]} values They are spelled, and leave the process only as a digest.
 * @property {unknown} [about] What goes into that digest besides.
 * @property {string} [status]
 * @property {string} [result]
 * @property {Set<Block>} blocks
 */
/**
 * @typedef {object} Request
 * @property {string} method
 * @property {string} [url]
 * @property {string} [locator]
 * @property {string} [contentType]
 * @property {string} [body]
 * @property {boolean} [unread]
 * @property {number} [status]
 */

const maxEvents = 300;
const maxRequests = 50;
const maxGlueValues = 4096;
const maxCalls = 4_000_000;

class Step {
  /**
   * @param {Record<string, unknown> & {role: string}} fields what the stream says of it, besides what it did
   * @param {string[]} given the texts of its arguments
   * @param {Map<unknown, string>} origins the call that gave each text or number, in this scenario
   */
  constructor(fields, given, origins) {
    this.fields = fields;
    this.given = given;
    this.origins = origins;
    this.time = stream.now();
    /** @type {Event[]} */
    this.events = [];
    /** @type {Request[]} */
    this.requests = [];
    /** @type {string[]} */
    this.calls = [];
    /** @type {Set<string>} */
    this.glueBranches = new Set();
    /** The texts and numbers in all calls that glue makes. They show its own state at work. */
    this.glueValues = { arguments: '', results: '' };
    /** @type {Set<Block>} The branches before its first action. */
    this.loose = new Set();
    /** Production may go on after a call has returned, so branches count for the latest action. */
    this.blocks = this.loose;
    /** @type {{reason: string, detail: string} | undefined} */
    this.gap = undefined;
  }

  /**
   * @param {string} kind
   * @param {string} name
   * @param {unknown[]} values
   */
  add(kind, name, values) {
    if (this.events.length >= maxEvents) {
      this.gap ??= { reason: 'unread', detail: `a step had more than ${maxEvents} calls and checks` };
      return undefined;
    }
    /** @type {Event} */
    const event = { kind, name, values: Array.from(values, (value) => spell(value)), blocks: new Set() };
    this.events.push(event);
    if (kind !== 'check') this.blocks = event.blocks;
    return event;
  }

  /**
   * @param {Block} block
   * @param {import('./file').Call} [call] the call from glue that has led here
   */
  addBlock(block, call) {
    const { entry, file } = block;
    if (file.role === 'glue') {
      this.glueBranches.add(block.at);
      return;
    }
    if (call && entry) {
      call.event = this.add('call', `${entry.type}.${entry.name}`, call.args.map((arg) => this.named(arg)));
      if (call.event) call.event.status = 'unfinished';
    }
    const counts = file.role === 'api' && (call || (entry?.isPublic && !this.blocks.has(block)));
    if (counts && this.calls.length < maxCalls) this.calls.push(`${idOf(block)}:${call || !this.calls.length ? 0 : 1}`);
    this.blocks.add(block);
  }

  /**
   * @param {'arguments' | 'results'} kind
   * @param {unknown} value
   */
  addGlueValue(kind, value) {
    const isPlain = typeof value === 'number' || (typeof value === 'string' && value.length < maxGlueValues);
    if (isPlain && this.glueValues[kind].length < maxGlueValues) this.glueValues[kind] += `${value}\n`;
  }

  /**
   * @param {Event} event
   * @param {unknown} value
   */
  addResult(event, value) {
    event.status = statusOf(value);
    event.result = spell(value);
    const mayBeId = typeof value === 'string' || typeof value === 'number';
    if (mayBeId) this.origins.set(value, `${event.name}(${event.values.join(', ').slice(0, 200)})`);
  }

  /**
   * An id or a ticket that is handed back differs on each run, so it counts by where it came from.
   * @param {unknown} argument
   */
  named(argument) {
    const origin = this.origins.get(argument);
    return origin && !this.given.includes(String(argument)) ? Symbol(origin) : argument;
  }

  /**
   * @param {import('../rewrite/checks').Check} check
   * @param {unknown[]} operands
   */
  addCheck({ name, operator, fields, constant }, operands) {
    const event = this.add('check', name, operands);
    if (!event) return;
    if (constant) event.values.push(constant);
    if (operator.endsWith('==')) event.values.sort();
    event.about = [operator, fields];
  }

  /**
   * @param {'http' | 'library'} kind
   * @param {Request} request
   * @param {unknown[]} values
   */
  addRequest(kind, request, values) {
    if (this.requests.length < maxRequests) this.requests.push(request);
    return this.add(kind, request.method, values);
  }

  isEmpty() {
    return this.events.length + this.glueBranches.size + this.loose.size === 0;
  }

  /** @param {unknown} error */
  fail(error) {
    this.gap = { reason: 'cut', detail: `the probe failed (${error instanceof Error ? error.name : 'error'})` };
  }

  /** Returns it as the stream has it. */
  close() {
    const events = this.events.map(toWire);
    const unused = this.unused();
    if (unused.length > 0 && events.length > 0) {
      events.push({ kind: 'decision', name: 'the arguments of the step', input: digest(unused) });
    }
    // Its time gives it the branches of the programs that the step ran.
    events.push({
      kind: 'source', name: "the step's glue", input: '-', time: this.time, end: stream.now(),
      blocks: [...this.loose].map(idOf),
      outputs: {
        status: digest([...this.glueBranches].sort()),
        arguments: digest(this.glueValues.arguments),
        results: digest(this.glueValues.results),
      },
    });
    const { time, gap, requests } = this;
    return { ...this.fields, time, gap, calls: this.calls.join(' '), events, requests };
  }

  /** Returns the arguments that show in no event. A number may have been worked into another. */
  unused() {
    const shown = this.events.flatMap((event) => event.values).join('\n');
    const mayBeComputed = (/** @type {string} */ text) => /\d/.test(shown) && !Number.isNaN(Number(text));
    return this.given.filter((text) => !mayBeComputed(text) && !shown.includes(spell(text).slice(1, -1)));
  }
}

/**
 * @param {Event} event
 * @returns {Record<string, unknown>}
 */
function toWire({ kind, name, values, about, status, result, blocks }) {
  const outputs = { status: status && digest(status), result: result && digest(result) };
  const shows = settings.showsValues && kind !== 'check';
  const text = shows ? `${values.join(', ')}${result ? ` → ${result}` : ''}`.slice(0, 1000) : undefined;
  return { kind, name, input: digest(about, values), outputs, blocks: [...blocks].map(idOf), text };
}

module.exports = { Step };
