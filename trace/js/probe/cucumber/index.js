// Attaches to cucumber-js 7 to 13. What differs between those versions is here.
'use strict';

const leftovers = require('../record/leftovers');
const settings = require('../settings');
const { wrap } = require('../wrap');
const { Run } = require('./run');
const { watchScenarios } = require('./scenario');

/** @type {Run | undefined} */
let run;

/**
 * @param {string} part the file's path within lib
 * @param {any} exported
 */
function attach(part, exported) {
  if (!settings.hasMutants) leftovers.install();
  if (part === 'support_code_library_builder/index') {
    if (settings.survey) require('./survey').survey(exported.default);
  } else if (part === 'api/run_cucumber') {
    wrap(exported, 'runCucumber', (runCucumber, options, environment, ...rest) =>
      runCucumber(start(options, environment), environment, ...rest));
  } else if (part === 'cli/configuration_builder') {
    wrap(exported.default, 'build', async function (build, ...args) {
      return startVersion7(await build.apply(this, args));
    });
  } else if (part === 'cli/index') {
    // Cucumber ends its workers, whatever they leave open. Now this process does their work.
    wrap(exported.default?.prototype, 'run', async function (original) {
      const result = await original.call(this);
      return { ...result, shouldExitImmediately: result.shouldExitImmediately || run?.wasParallel };
    });
  } else if (part.endsWith('/assemble_test_cases')) {
    wrap(exported, 'assembleTestCases', async (assemble, ...args) => {
      const cases = await assemble(...args);
      run?.expect(Object.keys(cases).length);
      return cases;
    });
  } else if (part.endsWith('_runner')) {
    watchScenarios(exported.default.prototype, () => run);
  } else if (part.startsWith('runtime/')) {
    const { prototype } = exported.Executor ?? exported.Worker ?? exported.default ?? {};
    wrap(prototype, 'runTestCase', defer);
    // Versions before 7.3 assemble no test cases.
    wrap(prototype, 'runPickle', function (runPickle, id) {
      run?.expect(this.pickleIds.length);
      return defer.call(this, runPickle, id);
    });
  }
}

/**
 * Before version 11, the first argument is the id of a pickle.
 * @this {any}
 * @param {Function} runTestCase
 * @param {any[]} args
 */
function defer(runTestCase, ...args) {
  const start = () => runTestCase.apply(this, args);
  if (!run) return start();
  const pickle = args[0].pickle ?? this.eventDataCollector.getPickle(args[0]);
  const document = args[0].gherkinDocument ?? this.eventDataCollector.getGherkinDocument(pickle.uri);
  return run.add(pickle, document, start);
}

/** Later commands often read the JSON and the messages, so those are written. bddup puts the old ones back. */
const onlyForPeople = /^(html|junit|progress(-bar)?|pretty|rerun|snippets|summary|usage(-json)?)$/;

/**
 * Returns options under which all scenarios run, one at a time, and nothing is published.
 * @param {any} options
 * @param {any} [environment]
 */
function start(options, environment) {
  const { sources, runtime, formats } = options;
  run = new Run({
    dir: environment?.cwd ?? process.cwd(),
    selection: [sources.paths, sources.tagExpression, sources.names],
    parameters: runtime.worldParameters,
    wasParallel: runtime.parallel > 0,
  });
  const files = Object.entries(formats.files ?? {}).filter(([, type]) => !onlyForPeople.test(type));
  return {
    ...options,
    runtime: { ...runtime, parallel: 0, failFast: false },
    formats: { ...formats, files: Object.fromEntries(files), publish: false },
  };
}

/** @param {any} configuration */
function startVersion7(configuration) {
  const { pickleFilterOptions, runtimeOptions, formats } = configuration;
  run = new Run({
    dir: process.cwd(),
    selection: [pickleFilterOptions.featurePaths, pickleFilterOptions.tagExpression, pickleFilterOptions.names],
    parameters: runtimeOptions.worldParameters,
    wasParallel: configuration.parallel > 1,
  });
  const stays = (/** @type {any} */ { type, outputTo }) =>
    !outputTo || (!onlyForPeople.test(type) && !/^https?:/.test(outputTo));
  return {
    ...configuration, parallel: 0, formats: formats.filter(stays),
    runtimeOptions: { ...runtimeOptions, failFast: false },
  };
}

module.exports = { attach };
