// Knows the files of cucumber-js and of browser drivers, and attaches to each when it has loaded.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const cucumber = require('./cucumber');
const browser = require('./record/browser');
const stream = require('./stream');

const cucumberFile = new RegExp(
  String.raw`^(.*)/lib/(index|support_code_library_builder/index|` +
    String.raw`cli/index|cli/configuration_builder|api/run_cucumber|\w+/assemble_test_cases|` +
    String.raw`runtime/(?:index|worker|executor|test_case_runner|pickle_runner))\.js$`,
);

/** @type {Map<string, boolean>} */
const supported = new Map();

/**
 * @param {string} file
 * @param {any} exported
 * @param {() => void} onCucumber
 */
function attach(file, exported, onCucumber) {
  const name = file.replaceAll(path.sep, '/');
  const [, folder, part] = cucumberFile.exec(name) ?? [];
  if (name.endsWith('/playwright-core/index.js')) {
    browser.watchPlaywright(exported);
  } else if (name.endsWith('/selenium-webdriver/lib/webdriver.js')) {
    browser.watchSelenium(exported);
  } else if (folder && isSupportedCucumber(folder)) {
    onCucumber();
    cucumber.attach(part, exported);
  }
}

/** @param {string} folder */
function isSupportedCucumber(folder) {
  if (!supported.has(folder)) {
    const { name, version } = manifest(folder);
    const major = parseInt(version);
    const isCucumber = name === '@cucumber/cucumber' || name === 'cucumber';
    const fits = major >= 7 && major <= 13;
    if (isCucumber && !fits) {
      const remedy = 'install one of those, or use --mode static';
      stream.tell('problem', `the suite runs cucumber-js ${version}, and bddup knows 7 to 13; ${remedy}`);
      process.exit(1);
    }
    supported.set(folder, isCucumber);
  }
  return supported.get(folder);
}

/** @param {string} folder */
function manifest(folder) {
  try {
    return JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  } catch {
    return {};
  }
}

module.exports = { attach };
