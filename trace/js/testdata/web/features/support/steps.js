const assert = require('node:assert');
const { equal } = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const { AfterAll, BeforeAll, Then, When, setDefaultTimeout } = require('@cucumber/cucumber');
const axios = require('axios');
const chai = require('chai');
const supertest = require('supertest');
const { openShop } = require('../../src/shop');

setDefaultTimeout(120_000);

const shop = openShop();
const order = { item: 'pen' };
const address = (server, path) => `http://127.0.0.1:${server.address().port}${path}`;

BeforeAll(() => once(shop.listen(0, '127.0.0.1'), 'listening'));
AfterAll(() => void shop.close().closeAllConnections());

When('fetch orders', async () => {
  const headers = { 'Content-Type': 'application/json' };
  await fetch(address(shop, '/orders/17'), { method: 'post', headers, body: JSON.stringify(order) });
});
When('axios orders', () => axios.post(address(shop, '/orders/18'), order, { proxy: false }));
When('supertest orders', async () => {
  await supertest(shop).post('/orders/19').send(order).expect(201);
});

When('Playwright buys', async () => {
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  const browser = await require('playwright-core').chromium.launch({ executablePath: process.env.CHROMIUM, args });
  try {
    const page = await browser.newPage();
    await page.goto(address(shop, '/orders'));
    await page.locator('#item').fill('pen');
    await (await page.$('#buy')).click();
    // This function runs in the browser, which has no probe.
    equal(await page.evaluate((wanted) => (wanted ? document.title.trim() : ''), true), 'Shop');
  } finally {
    await browser.close();
  }
});

// The real client talks to a driver that agrees to everything.
When('Selenium buys', async () => {
  const { Builder, By } = require('selenium-webdriver');
  const driver = http.createServer((request, response) => {
    const element = { 'element-6066-11e4-a52e-4f735466cecf': String(Math.random()) };
    const session = { sessionId: 'a'.repeat(32), capabilities: {} };
    const value = { session, element }[request.url.split('/').at(-1)] ?? null;
    request.resume().on('end', () => response.end(JSON.stringify({ value })));
  });
  await once(driver.listen(0, '127.0.0.1'), 'listening');
  const builder = new Builder().disableEnvironmentOverrides().forBrowser('chrome');
  const browser = await builder.usingServer(address(driver, '')).build();
  await browser.get(address(shop, '/orders'));
  const buy = await browser.findElement(By.css('#buy'));
  await browser.findElement(By.css('#item')).sendKeys('pen');
  await buy.click();
  await browser.quit();
  driver.close().closeAllConnections();
});

When('the program greets', () => void execFileSync(process.execPath, ['src/cli.js', 'Ann']));

Then('all libraries agree', function () {
  const { expect } = require('expect');
  const receipt = { total: 3 };
  chai.should();
  assert.strictEqual(receipt.total, 3, 'a message');
  assert(receipt.total === 3);
  equal(3, receipt.total);
  chai.expect(receipt.total, 'a message').to.be.equal(3);
  chai.assert.equal(receipt.total, 3);
  receipt.total.should.equal(3);
  expect(receipt.total).toBe(3);
  if (receipt.total !== 3) throw new Error('another total');
  const actual = receipt.total;
  chai.expect(actual).to.equal(3);
  chai.expect(receipt.total).to.not.equal(4);
  assert.notStrictEqual(receipt.total, 4);
  chai.expect(receipt.total).to.be.above(2);
});
