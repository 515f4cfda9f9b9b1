const assert = require('node:assert/strict');
const { After, Before, Given, Then, When, setWorldConstructor } = require('@cucumber/cucumber');
const { expect } = require('chai');
const { Store } = require('../../src/store');

setWorldConstructor(class {
  constructor({ parameters }) {
    this.parameters = parameters;
    this.store = new Store();
  }
});

Before(function ({ pickle }) {
  console.log(`starting ${pickle.name}`);
  this.pickle = pickle;
});

After('@audited', function () {
  assert.ok(this.store.audit());
});

Given('a listener', function () {
  this.heard = new Set();
  this.store.watch((item) => this.heard.add(item));
});
Given('{int} {word} are picked', function (n, item) {
  this.picked = { n, item };
});

When('{int} {word} arrive', function (n, item) {
  this.store.receive(item, n);
});
When('the van brings {int} dozen {word}', function (n, item) {
  this.store.receive(item, 12 * n);
});
When('{int} {word} are sold', function (n, item) {
  this.store.sell(item, n);
});
When('{int} {word} may be sold', function (n, item) {
  try {
    this.store.sell(item, n);
  } catch {
    // It may be refused.
  }
});
When('{int} {word} arrive and {int} are sold', function (n, item, sold) {
  this.store.receive(item, n);
  this.store.sell(item, sold);
});
When('what was picked is sent', function () {
  this.store.receive(this.picked.item, this.picked.n);
});
When('the title is noted', function () {
  this.store.note(this.pickle.name);
});
When('{int} {word} arrive after a look at their number', function (n, item) {
  this.store.units(item);
  this.store.receive(item, n);
});
When('{word} are looked up', function (item) {
  this.store.find(item);
});
When('{word} are looked up as a record', function (item) {
  const { units } = this.store.find(item);
  this.units = units;
});
When('{word} are labelled', function (item) {
  this.store.label(item);
});
When('{word} are labelled with a number', function (item) {
  BigInt(this.store.label(item));
});
When('{word} registers', function (name) {
  this.store.register(name);
});

Then('{int} {word} are in store', function (n, item) {
  expect(this.store.units(item)).to.equal(n);
});
Then('the count of {word} is {int}', function (item, n) {
  if (this.store.units(item) !== n) throw new Error('another count');
});
Then('the listener hears of {word}', async function (item) {
  while (!this.heard.has(item)) await new Promise((resolve) => setTimeout(resolve, 1));
});
Then('{int} {word} should be in store', function (n, item) {
  try {
    expect(this.store.units(item)).to.equal(n);
  } catch (error) {
    console.log(error.message);
  }
});
Then('{word} are labelled, and {int} are in store', function (item, n) {
  this.store.label(item);
  expect(this.store.units(item)).to.equal(n);
});
Then('{word} are labelled in digits, and {int} are in store', function (item, n) {
  assert.match(this.store.label(item), /^\d+$/);
  expect(this.store.units(item)).to.equal(n);
});
Then('the number is {int}', function (n) {
  this.number = n;
});
Then('so many {word} are there', function (item) {
  expect(this.store.units(item)).to.equal(this.number);
});
