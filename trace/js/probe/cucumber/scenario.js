// Records one scenario: its steps, its hooks, and all else that decides what it does.
'use strict';

const path = require('node:path');
const { digest } = require('../digest');
const { stopCounting } = require('../mutants/switches');
const { reset, state } = require('../record/file');
const { Step } = require('../record/step');
const usage = require('../record/usage');
const { isOwn, nameOf } = require('../roles');
const settings = require('../settings');
const stream = require('../stream');
const { wrap } = require('../wrap');
const { listen, watchHookParameter } = require('./reads');

/** @type {Set<string>} */
const warned = new Set();

class Recording {
  /**
   * @param {import('./pickles').Scenario} scenario
   * @param {string} parameters a digest of the World's
   */
  constructor(scenario, parameters) {
    this.scenario = scenario;
    this.began = stream.now();
    /** @type {Set<string>} */
    this.context = new Set([parameters]);
    /** @type {Record<string, unknown>[]} */
    this.steps = [];
    /** @type {Step['origins']} */
    this.origins = new Map();
    /** @type {{reason: string, detail: string} | undefined} */
    this.gap = undefined;
    /** @type {string | undefined} A file of the project's that defines one of its steps. */
    this.glue = undefined;
    listen((name, value) => this.context.add(digest(name, value)));
    if (!settings.hasMutants) usage.begin();
    stream.send({ ev: 'begin', scenario: scenario.announced });
    stream.flush();
  }

  /** @param {Step['fields']} [fields] those of the next step, if there is one */
  next(fields, given = /** @type {string[]} */ ([])) {
    const { step } = state;
    // Hooks after the scenario count even if nothing of them was seen.
    if (step && (step.fields.role !== 'hook' || !step.isEmpty())) this.steps.push(step.close());
    reset();
    state.step = fields && !settings.hasMutants ? new Step(fields, given, this.origins) : undefined;
  }

  /** Cucumber makes a new World before each attempt. */
  beginAttempt() {
    if (state.step) this.gap = { reason: 'cut', detail: 'it passed only when it was tried again' };
    state.step = undefined;
    this.steps = [];
    this.next({ role: 'hook' });
  }

  /**
   * @param {any} step
   * @param {any} definition
   */
  beginStep(step, definition) {
    const { expression, pattern, uri } = definition;
    this.glue ??= [path.resolve(this.scenario.announced.dir, String(uri))].find(isOwn);
    const groups = expression.match(step.text)?.map((/** @type {any} */ { group }) => captured(group));
    // Two definitions with one pattern would be ambiguous. The text is taken before any parameter type sees it.
    const identity = digest(typeof pattern, String(pattern), groups ?? step.text, step.argument);
    const { docString, dataTable } = step.argument ?? {};
    const cells = dataTable?.rows.flatMap((/** @type {any} */ row) => row.cells.map((/** @type {any} */ c) => c.value));
    const texts = [...(groups ?? []).map(innermost), ...(cells ?? []), docString?.content];
    const written = /** @type {import('./pickles').Written} */ (this.scenario.steps.get(step.id));
    this.next({ ...written, definition: identity }, texts.filter(Boolean));
  }

  /**
   * Returns what the hook is to be given.
   * @param {any} library
   * @param {unknown} definition
   * @param {unknown} parameter
   */
  beginHook(library, definition, parameter) {
    const kind = hookLists.find((list) => library[list].includes(definition));
    const role = kind === 'afterTestCaseHookDefinitions' ? 'after' : 'hook';
    if (state.step?.fields.role !== role) this.next({ role });
    this.context.add(kind ? `${kind} ${library[kind].indexOf(definition)}` : digest(this.scenario.announced));
    return watchHookParameter(parameter, this.scenario.announced);
  }

  /**
   * A formatter or plug-in of the project's own can tell glue anything about the scenario.
   * @param {() => unknown} emit
   */
  tellListeners(emit) {
    const { step } = state;
    reset();
    state.step = undefined;
    try {
      return emit();
    } finally {
      if (state.seen.length > 0) this.context.add(digest(this.scenario.announced));
      reset();
      state.step = step;
    }
  }

  /** @param {string | number} status a number before version 7.3 */
  end(status) {
    this.guard(() => this.next());
    state.step = undefined;
    const unprobed = this.unprobed();
    const gap = unprobed ? { reason: 'no-probes', detail: unprobed } : this.gap;
    if (unprobed && !warned.has(unprobed)) {
      warned.add(unprobed);
      stream.send({ ev: 'warning', text: `${unprobed}, so nothing gates` });
    }
    if (gap && this.steps.length === 0) this.steps.push({ role: 'hook', time: this.began });
    for (const step of this.steps) stream.send({ ev: 'step', step: gap ? { ...step, gap } : step });
    const time = stream.now();
    const known = statuses.find((name, i) => status === name.toUpperCase() || status === i + 1);
    const context = digest([...this.context].sort());
    const nanoseconds = time - this.began;
    const used = settings.hasMutants ? stopCounting() : usage.end(Boolean(unprobed));
    stream.send({ ev: 'end', status: known ?? 'failed', context, time, nanoseconds, ...used });
    stream.flush();
  }

  /** Says which code had no probes, and why. */
  unprobed() {
    if (state.hasProbes || !this.glue || state.unprobed.length > 0) return state.unprobed[0];
    return `${nameOf(this.glue)} ran without probes (its loader bypasses Node's; try tsx or ts-node)`;
  }

  /**
   * A fault of the probe must cost only the evidence.
   * @template T
   * @param {() => T} work
   */
  guard(work) {
    try {
      return work();
    } catch (error) {
      this.gap = { reason: 'cut', detail: `the probe failed (${error instanceof Error ? error.name : 'error'})` };
      return undefined;
    }
  }
}

const statuses = ['passed', 'skipped', 'pending', 'undefined', 'ambiguous'];

const hookLists = [
  'beforeTestCaseHookDefinitions', 'afterTestCaseHookDefinitions',
  'beforeTestStepHookDefinitions', 'afterTestStepHookDefinitions',
];

/** @type {(group: any) => unknown[]} */
const captured = ({ value, children }) => [value, ...(children ?? []).map(captured)];

/** @type {(group: any) => string | undefined} Leaves out the quotes around a {string}. */
const innermost = ([value]) => value?.replace(/^(["'])([^]*)\1$/, '$2');

/**
 * @param {any} prototype that of Cucumber's TestCaseRunner
 * @param {() => import('./run').Run | undefined} currentRun
 */
function watchScenarios(prototype, currentRun) {
  /** @type {WeakMap<object, Recording>} */
  const recordings = new WeakMap();
  // The constructor calls this, so what the World's constructor does is seen.
  wrap(prototype, 'resetTestProgressData', function (resetData) {
    const run = currentRun();
    if (run?.current && !recordings.has(this)) recordings.set(this, new Recording(run.current, run.parameters));
    recordings.get(this)?.beginAttempt();
    return resetData.call(this);
  });
  wrap(prototype, 'invokeStep', function (invoke, step, definition, parameter) {
    const recording = settings.hasMutants ? undefined : recordings.get(this);
    const library = this.supportCodeLibrary;
    const watched = recording?.guard(() =>
      step ? recording.beginStep(step, definition) : recording.beginHook(library, definition, parameter));
    return invoke.call(this, step, definition, watched ?? parameter);
  });
  wrap(prototype, 'run', async function (run) {
    const recording = recordings.get(this);
    const broadcaster = this.eventBroadcaster;
    if (recording && !settings.hasMutants) {
      this.eventBroadcaster = Object.create(broadcaster);
      this.eventBroadcaster.emit = (/** @type {any[]} */ ...args) =>
        recording.tellListeners(() => broadcaster.emit(...args));
    }
    const status = await run.call(this);
    recording?.end(status);
    return status;
  });
}

module.exports = { watchScenarios };
