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
const { locator } = require('./positions');
const { moduleOf, parse } = require('./syntax');

/**
 * @typedef {object} Unit A file that is being rewritten.
 * @property {import('./syntax').Node} program
 * @property {Edits} edits
 * @property {(node: import('./syntax').Node) => import('./positions').Position | undefined} place
 */

/** @param {{source: string, file: string, role: string, map: string, format?: string | null}} given */
function splice({ source, file, role, map, format }) {
  if (format?.includes('typescript')) source = Module.stripTypeScriptTypes(source);
  const locate = locator(map, file);
  /** @type {Unit} */
  const unit = { program: moduleOf(parse(source)), edits: new Edits(source), place: (node) => locate(node.loc.start) };
  const probes = addProbes(unit, role);
  const description = JSON.stringify(JSON.stringify(probes));
  // Declarations are hoisted, so they also serve a module that is called before its body has run.
  const rewritten = `${unit.edits.apply()}
;var __bddupFile;
function __bddup() {
  return __bddupFile ??= globalThis.__bddup.open(${description}, __bddupForget);
}
${declarations(probes.blocks?.length ?? 0)}`;
  parse(rewritten);
  return rewritten;
}

/**
 * Returns what the probes need to know when they run.
 * @param {Unit} unit
 * @param {string} role
 */
function addProbes(unit, role) {
  if (settings.hasMutants) return { mutants: addMutants(unit) };
  if (role !== 'glue') return { role, blocks: addBranches(unit, true) };
  const blocks = addBranches(unit, false);
  addGlueCalls(unit); // first, since a list of arguments must be wrapped outside its only argument
  return { role, blocks, checks: addChecks(unit) };
}

module.exports = { splice };
