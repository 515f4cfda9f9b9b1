import assert from 'node:assert/strict';
import { Then, When } from '@cucumber/cucumber';
import { Till } from '../../src/till.EXTENSION';

const till = new Till();

When('{int} is added', async (price: number) => {
  await till.add(price);
});

Then('the total is {int}', (total: number) => {
  assert.equal(till.pay().total, total);
});
