// Finds where a step definition stands in the source that people wrote.
'use strict';

const { readFileSync } = require('node:fs');
const path = require('node:path');
const { locator, sourceMapOf } = require('../rewrite/positions');
const { isOwn } = require('../roles');
const settings = require('../settings');

/** @typedef {{lines: string[], locate: ReturnType<typeof locator>['locate']}} Source */

/** @type {Map<string, Source>} the project's files that have been loaded */
const sources = new Map();

/** @param {string} file */
function noteLoaded(file) {
  try {
    const text = readFileSync(file, 'utf8');
    sources.set(file, { lines: text.split('\n'), locate: locator(sourceMapOf(text, file), file).locate });
  } catch {
    // A loader has made it up.
  }
}

/**
 * Cucumber names its caller. If that is a library such as cucumber-tsflow, the pattern may still be the project's.
 * @param {string} file
 * @param {number} line
 * @param {string | RegExp} pattern
 */
function originOf(file, line, pattern) {
  if (isOwn(file)) return original(file, line, sources.get(file)?.lines[line - 1]?.search(/\S|$/) ?? 0);
  const spellings = typeof pattern === 'string' ? [...'\'"`'].map((mark) => mark + pattern + mark) : [`${pattern}`];
  for (const [own, { lines }] of sources) {
    for (const spelt of spellings) {
      const i = lines.findIndex((text) => text.includes(spelt));
      if (i >= 0) return original(own, i + 1, lines[i].indexOf(spelt));
    }
  }
  return { file, line, library: true };
}

/**
 * @param {string} file
 * @param {number} line
 * @param {number} column
 */
function original(file, line, column) {
  const at = sources.get(file)?.locate({ line, column });
  return at ? { file: path.resolve(settings.project, at.file), line: at.line } : { file, line };
}

module.exports = { noteLoaded, originOf };
