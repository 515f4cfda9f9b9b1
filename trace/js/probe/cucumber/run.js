// One run of cucumber-js. It gathers the test cases, announces them, and starts those of the plan.
'use strict';

const { mkdirSync, readFileSync } = require('node:fs');
const path = require('node:path');
const { inspect } = require('node:util');
const { digest } = require('../digest');
const { work } = require('../mutants/worker');
const requests = require('../record/requests');
const usage = require('../record/usage');
const settings = require('../settings');
const stream = require('../stream');
const { describe } = require('./pickles');

/** @typedef {{suite: string, dir: string, uri: string, line: number}} Place */
/** @typedef {{scenario: import('./pickles').Scenario, start: () => Promise<boolean | undefined>}} TestCase */

// Glue may change these before the first scenario.
const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
const environment = Object.entries(process.env).map((pair) => pair.join('=')).filter((v) => !v.startsWith('BDDUP_'));

/** @param {Place} place */
const key = ({ suite, dir, uri, line }) => JSON.stringify([suite, dir, uri, line]);

class Run {
  /** @param {{dir: string, selection: unknown[], parameters: unknown, wasParallel: boolean}} options */
  constructor({ dir, selection, parameters, wasParallel }) {
    this.dir = dir;
    this.suite = suiteName(selection);
    this.wasParallel = wasParallel;
    this.parameters = digest(inspect(parameters, { depth: null, maxArrayLength: null, maxStringLength: null }));
    /** @type {TestCase[]} */
    this.cases = [];
    this.expected = 0;
    /** @type {import('./pickles').Scenario | undefined} */
    this.current = undefined;

    process.env.BDDUP_PARENT = stream.id;
    if (wasParallel) {
      Object.assign(process.env, { CUCUMBER_PARALLEL: 'true', CUCUMBER_TOTAL_WORKERS: '1', CUCUMBER_WORKER_ID: '0' });
    }
    if (!settings.hasMutants) requests.install();
    if (settings.wantsReplay) stream.send({ ev: 'replay', command, env: environment });
  }

  /** @param {number} count */
  expect(count) {
    this.expected = count;
    if (count === 0) this.announce();
  }

  announce() {
    if (!settings.hasMutants) usage.sendOutlines();
    stream.send({ ev: 'suite', scenarios: this.cases.map(({ scenario }) => scenario.announced) });
    stream.flush();
  }

  /**
   * Takes a test case that Cucumber wants to run. With the last one, they start.
   * @param {unknown} pickle
   * @param {unknown} document
   * @param {TestCase['start']} start
   */
  async add(pickle, document, start) {
    this.cases.push({ scenario: describe(pickle, document, this), start });
    if (this.cases.length < this.expected) return true;
    this.announce();
    if (!settings.plan) return this.runAll(this.cases);
    const byPlace = new Map(this.cases.map((testCase) => [key(testCase.scenario.announced), testCase]));
    const select = (/** @type {Place[]} */ plan) => plan.flatMap((place) => byPlace.get(key(place)) ?? []);
    const planned = select(JSON.parse(readFileSync(settings.plan, 'utf8')));
    if (!settings.jobs || planned.length === 0) return this.runAll(planned);
    await work((places) => this.runAll(select(places)));
    return true;
  }

  /** @param {TestCase[]} cases */
  async runAll(cases) {
    let succeeded = true;
    for (const { scenario, start } of cases) {
      this.current = scenario;
      if ((await start()) === false) succeeded = false;
    }
    this.current = undefined;
    return succeeded;
  }
}

/**
 * Each start of cucumber-js is a suite, since any two may be set up in other ways. Those that
 * select the same scenarios are counted, across processes, by a folder that each leaves.
 * @param {unknown[]} selection
 */
function suiteName(selection) {
  const name = `cucumber-js ${digest(JSON.stringify(selection).replaceAll(settings.root, '')).slice(0, 6)}`;
  for (let count = 1; ; count++) {
    const numbered = count > 1 ? `${name} #${count}` : name;
    try {
      mkdirSync(path.join(settings.stream, numbered));
      return numbered;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') return numbered; // the stream will fail too
    }
  }
}

module.exports = { Run };
