// Sees what Playwright and Selenium do in a browser, under the same names for both.
'use strict';

const { wrap } = require('../wrap');
const { inStep } = require('./file');
const { routeOf } = require('./requests');

/** @type {Record<string, string>} */
const actions = {
  goto: 'open', get: 'open',
  querySelector: 'find', querySelectorAll: 'find', queryCount: 'find', waitForSelector: 'find',
  findElement: 'find', findElements: 'find', findChildElement: 'find', findChildElements: 'find',
  click: 'click', dblclick: 'click', tap: 'click', check: 'click', uncheck: 'click', clickElement: 'click',
  fill: 'type', type: 'type', press: 'type', selectOption: 'type', setInputFiles: 'type', sendKeysToElement: 'type',
  clearElement: 'clear',
  textContent: 'text', innerText: 'text', innerHTML: 'text', getElementText: 'text',
  getAttribute: 'attribute', inputValue: 'attribute', getDomAttribute: 'attribute', getElementProperty: 'attribute',
  isVisible: 'displayed', isHidden: 'displayed', isElementDisplayed: 'displayed',
  isEnabled: 'enabled', isDisabled: 'enabled', isElementEnabled: 'enabled',
  isChecked: 'selected', isElementSelected: 'selected',
  title: 'title', getTitle: 'title', getCurrentUrl: 'url',
  expect: 'find',
};

/**
 * @param {string} command
 * @param {any} parameters
 * @param {string | undefined} locator
 */
function note(command, parameters, locator) {
  if (!Object.hasOwn(actions, command)) return;
  inStep((step) => {
    const { url, text, key, options, expression, expectedText, isNot } = parameters;
    const typed = text ?? (command === 'fill' ? parameters.value : undefined);
    const values = [command, url && routeOf(url), locator, typed, key, options, expression, expectedText, isNot];
    step.addRequest('library', { method: actions[command], url, locator }, values.filter((v) => v !== undefined));
  });
}

/** @param {any} playwright */
function watchPlaywright(playwright) {
  /** @type {WeakMap<object, string>} */
  const locators = new WeakMap();
  wrap(playwright?._connection, 'sendMessageToServer', async function (send, target, method, parameters, ...rest) {
    const locator = parameters?.selector?.replaceAll('internal:', '') ?? locators.get(target);
    if (method === 'fetch') {
      const request = { method: parameters.method ?? 'GET', url: parameters.url, body: parameters.jsonData };
      inStep((step) => step.addRequest('http', request, [routeOf(request.url), request.body]));
    } else {
      note(method, parameters ?? {}, locator);
    }
    const result = await send.call(this, target, method, parameters, ...rest);
    for (const handle of [result?.element, ...(result?.elements ?? [])]) {
      if (locator && handle?._object) locators.set(handle._object, locator);
    }
    return result;
  });
}

/** @param {any} selenium */
function watchSelenium({ WebDriver, WebElement }) {
  /** @type {Map<string, string>} */
  const locators = new Map();
  wrap(WebDriver?.prototype, 'execute', async function (execute, command) {
    const parameters = command.getParameters();
    // The driver would wait for the same element, and fail if it is not found.
    const element = parameters.id instanceof WebElement ? await parameters.id.getId() : undefined;
    const own = parameters.using && `${parameters.using}=${parameters.value}`.replace(/^css selector=/, '');
    note(command.getName(), parameters, own ?? locators.get(element));
    const result = await execute.call(this, command);
    for (const found of own ? [result].flat() : []) {
      if (found instanceof WebElement) locators.set(await found.getId(), own);
    }
    return result;
  });
}

module.exports = { watchPlaywright, watchSelenium };
