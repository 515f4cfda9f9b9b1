// Writes the event stream. Its file is made only when there is something to tell.
'use strict';

const { openSync, rmSync, writeSync } = require('node:fs');
const path = require('node:path');
const settings = require('./settings');

// Glue may fake the clock, and replace these functions.
const clock = performance.now.bind(performance);
const origin = performance.timeOrigin;
const { stringify } = JSON;

const id = `${process.pid}-${Math.round(origin * 1000)}`;
const dir = process.cwd();
/** @type {number | undefined} */
let file;
let unwritten = '';

/** Returns the nanoseconds since 1970. */
const now = () => Math.round((origin + clock()) * 1e6);

/** @param {{ev: string} & Record<string, unknown>} line */
function send(line) {
  unwritten += stringify(line, noInheritedJSON) + '\n';
}

/**
 * Some suites give all arrays or strings a toJSON.
 * @this {Record<string, unknown>}
 * @param {string} key
 */
function noInheritedJSON(key) {
  return this[key];
}

function flush() {
  try {
    if (file === undefined) {
      file = openSync(path.join(settings.stream, `${id}.ndjson`), 'wx', 0o600);
      const time = Math.round(origin * 1e6);
      const start = { ev: 'start', version: 2, id, parent: settings.parent, pid: process.pid, time, dir };
      unwritten = `${stringify(start)}\n${unwritten}`;
    }
    const bytes = Buffer.from(unwritten);
    for (let done = 0; done < bytes.length; ) done += writeSync(file, bytes, done);
  } catch {
    giveUp();
  }
  unwritten = '';
}

function giveUp() {
  try {
    rmSync(path.join(settings.stream, 'whole'), { force: true });
  } catch {
    // The run is over, or this process may not write there.
  }
}

/**
 * @param {'warning' | 'problem'} ev
 * @param {string} text
 */
function tell(ev, text) {
  send({ ev, text });
  flush();
}

module.exports = { id, now, send, flush, giveUp, tell };
