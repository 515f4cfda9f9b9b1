// Rewrites one file. Its probes call __bddup(), which gives the file's object of record/file.js.
'use strict';

/** @type {any} */
const Module = require('node:module');
const settings = require('../settings');
const { addBranches, declarations } = require('./branches');
const { addChecks } = require('./checks');
const { Edits } = require('./edits');
const { addGlueCalls } = require('./glue');
const { addMutants } = require('./mutants');
const { outlinesOf } = require('./outline');
const { locator } = require('./positions');
const { moduleOf, parse } = require('./syntax');
const { addLoadingCall } = require('./variables');

/**
 * @typedef {object} Unit A file that is being rewritten.
 * @property {import('./syntax').Node} program
 * @property {Edits} edits
 * @property {string[]} sources
 * @property {(node: import('./syntax').Node) => import('./positions').Position | undefined} place
 */

/** @param {unknown} data */
const quote = (data) => JSON.stringify(JSON.stringify(data));

/** @param {{source: string, file: string, role: string, map: string, format?: string | null}} given */
function splice({ source, file, role, map, format }) {
  if (format?.includes('typescript')) source = Module.stripTypeScriptTypes(source);
  const { sources, locate } = locator(map, file);
  const program = moduleOf(parse(source));
  /** @type {Unit} */
  const unit = { program, sources, edits: new Edits(source), place: (node) => locate(node.loc.start) };
  const { outlines, ...probes } = addProbes(unit, role);
  // Declarations are hoisted, so they also serve a module that is called before its body has run.
  const rewritten = `${unit.edits.apply()}
;var __bddupFile;
function __bddup() {
  return __bddupFile ??= globalThis.__bddup.open(${quote(probes)}, __bddupForget);
}
function __bddupLoaded(reader) {
  globalThis.__bddup.loaded(${quote(outlines ?? {})}, reader);
}
${declarations(probes.blocks?.length ?? 0)}`;
  parse(rewritten);
  return rewritten;
}

/**
 * Returns what the probes need to know when they run.
 * @param {Unit} unit
 * @param {string} role
 * @returns {{blocks?: unknown[], outlines?: unknown, [other: string]: unknown}}
 */
function addProbes(unit, role) {
  if (settings.hasMutants) return { mutants: addMutants(unit) };
  addLoadingCall(unit);
  const probes = addBranches(unit, role !== 'glue');
  const known = { role, blocks: probes.blocks, outlines: outlinesOf(unit, probes, role === 'glue') };
  if (role !== 'glue') return known;
  addGlueCalls(unit); // first, since a list of arguments must be wrapped outside its only argument
  return { ...known, checks: addChecks(unit) };
}

module.exports = { splice };
