// Spells what an assertion reads, whatever the glue calls it on the way.
'use strict';

const { bare, isCall, isFunction, lastName } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */
/** @typedef {Map<string, Node | undefined>} Scope It has the value of each local variable, and none for a parameter. */

/**
 * @param {Node[]} around a node and its parents
 * @returns {Scope}
 */
function scopeOf(around) {
  const scope = new Map();
  for (const node of around.slice(0, around.findLastIndex(isFunction) + 1).reverse()) {
    for (const parameter of node.params ?? []) scope.set(lastName(parameter), undefined);
    for (const statement of node.type === 'BlockStatement' ? node.body : []) {
      for (const { id, init } of statement.declarations ?? []) {
        if (id.name && init && init.end < around[0].start) scope.set(id.name, init);
      }
    }
  }
  return scope;
}

/**
 * Returns what a variable stands for, if that is a property or the result of a call.
 * @param {Node} node
 * @param {Scope} scope
 * @returns {Node}
 */
function resolve(node, scope) {
  node = bare(node);
  const value = node.type === 'Identifier' && scope.get(node.name);
  if (!value || value.end >= node.start) return node;
  return /^(Member|Call|Ident)/.test(bare(value).type) ? resolve(value, scope) : node;
}

/**
 * @param {Node} node
 * @param {Scope} scope
 * @returns {string}
 */
function spell(node, scope) {
  node = resolve(node, scope);
  if (node.type === 'Identifier') return scope.has(node.name) && !scope.get(node.name) ? '_' : node.name;
  if (isCall(node)) return `${lastName(bare(node.callee)) || 'call'}()`;
  if (node.type !== 'MemberExpression') return '_';
  if (node.object.type === 'ThisExpression') return lastName(node) || '_';
  return spell(node.object, scope) + (node.computed ? '[_]' : `.${lastName(node)}`);
}

/**
 * Returns the property that an expression reads, or those that it passes to a call.
 * @param {Node} node
 * @param {Scope} scope
 * @returns {string[]}
 */
function fieldsOf(node, scope) {
  node = resolve(node, scope);
  if (!isCall(node)) return node.object && lastName(node) ? [lastName(node)] : [];
  // The World's own names say nothing of what a call returns.
  const passed = node.arguments.filter((/** @type {Node} */ argument) => argument.object?.type !== 'ThisExpression');
  return passed.flatMap((/** @type {Node} */ argument) => fieldsOf(argument, scope));
}

module.exports = { scopeOf, spell, fieldsOf };
