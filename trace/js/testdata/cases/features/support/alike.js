// Glue for the pairs of alike.feature. Most of it writes to settings, so that no call shows the difference.
const assert = require('node:assert/strict');
const { After, AfterStep, Before, BeforeStep, Given, Then, When, defineParameterType } = require('@cucumber/cucumber');
const { settings } = require('../../src/store');

const keep = (value) => (settings.kept = value);

Before('@title', ({ pickle }) => void keep(pickle.name));
Before('@destructured', ({ pickle: { name } }) => void keep(name));
Before('@tags', ({ pickle }) => void keep(pickle.tags.length));
Before('@uri', ({ pickle }) => void keep(pickle.uri));
Before('@feature', ({ gherkinDocument }) => void keep(gherkinDocument.feature.name));
Before('@line', ({ pickle }) => void keep(pickle.location.line));
Before('@row', ({ pickle }) => void keep(pickle.astNodeIds));
Before('@steps', ({ pickle }) => void keep(pickle.steps.length));
Before('@id', ({ testCaseStartedId }) => void keep(testCaseStartedId));
Before('@json', (scenario) => void keep(JSON.stringify(scenario)));
Before('@clone', ({ pickle }) => void keep(structuredClone(pickle)));
Before('@spread', ({ pickle }) => void keep({ ...pickle }));
Before('@later', ({ pickle }) => new Promise((resolve) => setTimeout(() => resolve(void keep(pickle.name)), 1)));
Before('@callback', ({ pickle }, done) => done(void keep(pickle.name)));
Before('@arguments', function () {
  keep(arguments[0].pickle.name);
});
Before('@loggedCall', ({ pickle }) => console.log(keep(pickle.name)));
Before('@loggedAssignment', ({ pickle }) => console.log((settings.kept = pickle.name)));
Before('@ownConsole', ({ pickle }) => {
  const console = { log: keep };
  console.log(pickle.name);
});
Before('@captured', ({ pickle }) => {
  process.stdout.write = keep;
  console.log(pickle.name);
  delete process.stdout.write;
});
Before('@JIRA-hook', () => void keep('hooked'));
After('@JIRA-after', () => void keep('hooked'));
BeforeStep('@JIRA-step', () => void keep('hooked'));
After('@afterTitle', ({ pickle }) => void keep(pickle.name));
After('@looks', () => void keep(settings.kept));
After('@onFailure', ({ pickle, result }) => {
  if (result.status !== 'PASSED') keep(pickle.name);
});
BeforeStep('@text', ({ pickleStep }) => void keep(pickleStep.text));
AfterStep('@type', ({ pickleStep }) => void keep(pickleStep.type));
BeforeStep('@rewritten', ({ pickleStep }) => {
  pickleStep.text = pickleStep.text.replace('"', '"x');
});

defineParameterType({ name: 'size', regexp: /small|tiny/, transformer: (text) => void keep(text) });
defineParameterType({ name: 'range', regexp: /(\d+)(?:-|to)(\d+)/, transformer: (from, to) => keep(to - from) });

Given('the case {string}', (name) => void keep(name));
Given('a box/crate/bag', () => {});
Given('a {size} parcel', (_size) => {});
Given('the span {range}', (_span) => {});
Given('the weight {float}', (_weight) => {});
Given('the rows', (table) => void keep(table.rowsHash()));
Given('the text', (text) => void keep(text));
for (const colour of ['red', 'green']) Given(`a ${colour} light`, () => void keep(colour));
Given(/^an? (?:(old)|(?:new)) shelf$/, (old) => void keep(old));
Given('the unit is kept', function () {
  keep(this.parameters.unit);
});

const queue = ['first', 'second'];
const users = ['Ann', 'Bob'];
let isPrepared = false;
const tried = new Set();

When('the next of the queue is noted', function () {
  this.store.note(queue.shift());
});
When('the next user is set', () => void (settings.user = users.shift()));
When('the shop is prepared once', () => {
  if (!isPrepared) keep('prepared');
  isPrepared = true;
});
When('the shop is visited', function () {
  this.store.visit();
});
When('the running title is kept', () => void keep(globalThis.runningTitle));
When('a plug-in is loaded', () => void require('../../src/plugin'));
When('a random text is noted', function () {
  this.store.note(String(Math.random()));
});
Then('it works at the second try', function () {
  // The World is new at each try, and a pass that ends makes the next scenario fail once too.
  const isFirst = !tried.delete('flaky');
  if (isFirst) tried.add('flaky');
  assert.ok(!isFirst);
});
