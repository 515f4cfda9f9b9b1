// Finds where compiled code stands in the source that people wrote.
'use strict';

const { existsSync, readFileSync } = require('node:fs');
const { SourceMap } = require('node:module');
const path = require('node:path');
const { fileURLToPath } = require('node:url');
const { nameOf } = require('../roles');

/** @typedef {{file: string, line: number, column: number}} Position Lines and columns count from 1. */

/**
 * Returns the text of a file's source map, or ''.
 * @param {string} source
 * @param {string} file
 */
function sourceMapOf(source, file) {
  const at = source.lastIndexOf('//# sourceMappingURL=');
  const url = (at >= 0 && /^[^=]*=(\S+)\s*(\/\/.*\s*)*$/.exec(source.slice(at))?.[1]) || '';
  try {
    if (url.startsWith('data:')) return Buffer.from(url.slice(url.indexOf(',') + 1), 'base64').toString();
    return url && readFileSync(path.resolve(path.dirname(file), decodeURIComponent(url)), 'utf8');
  } catch {
    return '';
  }
}

/**
 * Returns the names of a file's sources, and a function that places a node in them.
 * That gives nothing for the helpers that a compiler puts first.
 * @param {string} map
 * @param {string} file
 * @returns {{sources: string[], locate: (at: {line: number, column: number}) => Position | undefined}}
 */
function locator(map, file) {
  const own = nameOf(file);
  const payload = parse(map);
  if (!payload?.mappings) {
    return { sources: [own], locate: ({ line, column }) => ({ file: own, line, column: column + 1 }) };
  }
  const entries = new SourceMap(payload);
  const names = new Map(payload.sources.map((/** @type {string} */ source) => {
    const named = source?.startsWith('file:') ? fileURLToPath(source) : (source ?? '');
    const original = path.resolve(path.dirname(file), payload.sourceRoot ?? '', named);
    return [source, named && existsSync(original) ? nameOf(original) : own];
  }));
  /** @type {ReturnType<typeof locator>['locate']} */
  const locate = ({ line, column }) => {
    const entry = entries.findEntry(line - 1, column);
    if (!('originalSource' in entry) || entry.originalSource === undefined) return undefined;
    const name = names.get(entry.originalSource) ?? own;
    return { file: name, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  };
  return { sources: [own, ...names.values()], locate };
}

/** @param {string} map */
function parse(map) {
  try {
    return JSON.parse(map);
  } catch {
    return undefined;
  }
}

module.exports = { sourceMapOf, locator };
