const assert = require('assert');
const { BeforeAll, Given, Then, When } = require('@cucumber/cucumber');
const { Till } = require('../../src/till');

BeforeAll(() => {
  // Only the end of a worker stops this.
  if (process.env.CUCUMBER_WORKER_ID === '0') setInterval(() => {}, 1000);
});

Given('a till', function () {
  this.till = new Till();
});

When('{int} is added', function (price, done) {
  this.till.add(price);
  done();
});

Then('the total is {int}', function (total) {
  assert.strictEqual(this.till.total(), total);
});
