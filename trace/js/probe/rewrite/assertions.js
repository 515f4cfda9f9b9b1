// Reads the assertions of node:assert, chai, expect and should by their form, so that all are spelled alike.
'use strict';

const { bare, isCall, lastName } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */
/** @typedef {{operator: string, negated: boolean, operands: Node[], constant?: string}} Claim */

const fillers = /^(default|strict|assert|expect|should|to|be|been|is|that|which|and|has|have|with|at|does|deep|soft)$/;
const equality = /^((deep)?(strict)?equals?|eql?|eqls|toBe|to(Strict)?Equal)$/i;
const constants = /^(?:is|toBe)?(true|false|null|undefined)$/i;

/**
 * Returns the names under which a file has node:assert or its functions.
 * @param {Node} program
 * @param {string} source
 */
function assertNames(program, source) {
  const isAssert = /["']((node:)?assert(\/strict)?|power-assert)["']/;
  return new Set(program.body.flatMap((/** @type {Node} */ statement) => {
    if (statement.type === 'ImportDeclaration') {
      const specifiers = isAssert.test(statement.source.raw) ? statement.specifiers : [];
      return specifiers.map((/** @type {Node} */ specifier) => specifier.local.name);
    }
    return (statement.declarations ?? []).flatMap((/** @type {Node} */ { id, init }) => {
      if (!init || init.end - init.start > 80 || !isAssert.test(source.slice(init.start, init.end))) return [];
      return id.properties?.map((/** @type {Node} */ property) => property.value?.name) ?? [id.name];
    });
  }));
}

/**
 * Takes a.b(x).c apart, from the left.
 * @param {Node} node
 * @returns {{name: string, node: Node, args?: Node[]}[]}
 */
function links(node) {
  node = bare(node);
  if (!isCall(node)) return [...(node.object ? links(node.object) : []), { name: lastName(node), node }];
  const before = links(node.callee);
  const last = /** @type {(typeof before)[0]} */ (before.pop());
  return [...before, { ...last, args: node.arguments }];
}

/**
 * @param {Node} expression
 * @param {Set<string>} names
 * @returns {Claim | undefined}
 */
function claimOf(expression, names) {
  const chain = links(expression);
  const firstCall = chain.findIndex((link) => link.args);
  const named = chain.findIndex(({ name, args }, i) =>
    name === 'should' ? i > 0 && !args : i <= firstCall && /^(expect|assert)$/.test(name));
  const start = named < 0 && firstCall >= 0 && names.has(chain[0].name) ? 0 : named;
  if (start < 0 || (chain[start].name === 'expect' && chain[0].args && start > 0)) return undefined;
  const { name, node, args } = chain[start];
  const rest = chain.slice(start + 1);
  const isFluent = name === 'should' || name === 'expect';
  // The last argument of most may be a message.
  const subject = name === 'should' ? [node.object] : (args ?? []).slice(0, isFluent ? 1 : undefined);
  const operands = [...subject, ...rest.flatMap((link) => link.args ?? [])].filter(Boolean);
  const words = chain.slice(start + (rest.length > 0 ? 1 : 0)).map((link) => link.name);
  return normal(words.filter((word) => !fillers.test(word)), operands);
}

/**
 * @param {string[]} words
 * @param {Node[]} operands
 * @returns {Claim}
 */
function normal(words, operands) {
  const negated = words.some((word) => /^(not|isNot)([A-Z]|$)/.test(word));
  const operator = words.map((word) => word.replace(/^(not|isNot)(?=[A-Z]|$)/, '')).filter(Boolean).join('_');
  const constant = constants.exec(operator)?.[1].toLowerCase();
  if (constant) return { operator: '==', negated, operands: operands.slice(0, 1), constant };
  if (/^(ok|toBeTruthy|)$/i.test(operator) && operands.length > 0) return conditionOf(operands[0], negated);
  if (equality.test(operator)) return { operator: '==', negated, operands: operands.slice(0, 2) };
  return { operator: operator || 'passes', negated, operands };
}

/**
 * @param {Node} test
 * @param {boolean} negated
 * @returns {Claim}
 */
function conditionOf(test, negated) {
  if (test.operator === '!') return conditionOf(test.argument, !negated);
  if (test.type !== 'BinaryExpression' || test.left.type === 'PrivateIdentifier') {
    return { operator: '==', negated: false, operands: [test], constant: String(!negated) };
  }
  const operator = /^[=!]=/.test(test.operator) ? '==' : test.operator;
  return { operator, negated: negated !== test.operator.startsWith('!'), operands: [test.left, test.right] };
}

module.exports = { assertNames, claimOf, conditionOf };
