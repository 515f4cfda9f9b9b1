// Says where a pickle and its steps are written. This is read before hooks can change them.
'use strict';

const { readFileSync } = require('node:fs');
const path = require('node:path');
const { digest, sha256 } = require('../digest');

/** @typedef {{role: string, line: number, keyword: string, text: string, argument?: string}} Written */
/**
 * @typedef {object} Scenario
 * @property {import('./run').Place & Record<string, unknown>} announced
 * @property {Map<string, Written>} steps by their ids
 */
/** @typedef {{content?: string, nodes: Map<string, {role: string, line: number, keyword: string}>}} Index */

/** @type {WeakMap<object, Index>} */
const indexes = new WeakMap();

/**
 * @param {any} pickle
 * @param {any} document
 * @param {{suite: string, dir: string}} run
 * @returns {Scenario}
 */
function describe(pickle, document, { suite, dir }) {
  const index = indexes.get(document) ?? indexOf(document, path.resolve(dir, pickle.uri));
  indexes.set(document, index);
  const { uri, name, language } = pickle;
  const line = index.nodes.get(pickle.astNodeIds.at(-1))?.line ?? 1;
  const tags = pickle.tags.map((/** @type {{name: string}} */ tag) => tag.name);
  const steps = new Map();
  for (const { id, astNodeIds, text, argument } of pickle.steps) {
    steps.set(id, { ...index.nodes.get(astNodeIds[0]), text, argument: argument ? digest(argument) : undefined });
  }
  return { announced: { suite, dir, uri, line, name, language, tags, content: index.content }, steps };
}

/**
 * @param {any} document
 * @param {string} file
 * @returns {Index}
 */
function indexOf(document, file) {
  const nodes = new Map();
  /** @type {(node: any, role?: string) => void} */
  const add = ({ id, location, keyword }, role) => {
    nodes.set(id, { role, line: location.line, keyword: keyword?.trim() });
  };
  /** @param {any} parent */
  const visit = (parent) => {
    for (const { rule, background, scenario } of parent.children) {
      if (rule) visit(rule);
      for (const step of (background ?? scenario)?.steps ?? []) add(step, background ? 'background' : 'own');
      if (scenario) add(scenario);
      for (const examples of scenario?.examples ?? []) examples.tableBody.forEach((/** @type {any} */ row) => add(row));
    }
  };
  visit(document.feature);
  try {
    return { nodes, content: sha256(readFileSync(file)) };
  } catch {
    return { nodes };
  }
}

module.exports = { describe };
