// One run of cucumber-js. It gathers the test cases, announces them, and starts those of the plan.
'use strict';

const { readFileSync } = require('node:fs');
const { inspect } = require('node:util');
const { digest } = require('../digest');
const { work } = require('../mutants/worker');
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

/** @type {string[]} */
const suites = [];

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
    if (suites.length === 1 && !settings.hasMutants) require('../record/requests').install();
    if (settings.wantsReplay) stream.send({ ev: 'replay', command, env: environment });
  }

  /** @param {number} count */
  expect(count) {
    this.expected = count;
    if (count === 0) this.announce();
  }

  announce() {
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
 * Runs that were started in other ways are other suites. An argument may hold a secret, so the name holds none.
 * @param {unknown[]} selection
 */
function suiteName(selection) {
  const how = JSON.stringify([process.argv.slice(2), selection]).replaceAll(settings.root, '');
  const name = `cucumber-js ${digest(how).slice(0, 6)}`;
  const count = suites.filter((other) => other === name).length + 1;
  suites.push(name);
  return count > 1 ? `${name} #${count}` : name;
}

module.exports = { Run };
