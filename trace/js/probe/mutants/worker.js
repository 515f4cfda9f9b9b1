// Takes jobs from bddup, so that one process tries many mutants.
'use strict';

const { openSync, readSync } = require('node:fs');
const settings = require('../settings');
const stream = require('../stream');
const { startCounting, startJob } = require('./switches');

/** @typedef {import('../cucumber/run').Place} Place */
/**
 * @typedef {{job: number, mutant: string, scenarios: Place[], limits?: number[], reach: boolean, stop: boolean}} Job
 */

const wait = setTimeout; // glue may fake it

/** @returns {AsyncGenerator<Job>} */
async function* jobs() {
  const file = openSync(settings.jobs, 'r');
  const chunk = Buffer.alloc(1 << 16);
  let unread = Buffer.alloc(0);
  for (;;) {
    const end = unread.indexOf('\n');
    if (end >= 0) {
      yield JSON.parse(unread.subarray(0, end).toString());
      unread = unread.subarray(end + 1);
      continue;
    }
    const size = readSync(file, chunk);
    unread = Buffer.concat([unread, chunk.subarray(0, size)]);
    if (size === 0) await new Promise((resolve) => wait(resolve, 1));
  }
}

/** @param {(plan: Place[]) => Promise<unknown>} run */
async function work(run) {
  stream.send({ ev: 'ready' });
  stream.flush();
  for await (const job of jobs()) {
    if (job.stop) return;
    startJob(job);
    for (const [i, place] of (job.scenarios ?? []).entries()) {
      startCounting(job.limits?.[i] ?? 0);
      await run([place]);
    }
    stream.send({ ev: 'done', job: job.job });
    stream.flush();
  }
}

module.exports = { work };
