// Makes glue tell what it asserts, by a library or by an if that throws.
'use strict';

const { assertNames, claimOf, conditionOf } = require('./assertions');
const { fieldsOf, scopeOf, spell } = require('./spelling');
const { bare, eachInFunctions, isCall, lastName } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */
/**
 * @typedef {object} Check
 * @property {string} name The condition, with _ for each value that is given.
 * @property {string} operator
 * @property {string[]} fields The properties that it is about, since equal values may mean different things.
 * @property {string} [constant] An operand that the matcher's name gives.
 */

/** @param {import('./splice').Unit} unit */
function addChecks({ program, edits, place }) {
  const names = assertNames(program, edits.source);
  /** @type {Check[]} */
  const checks = [];
  eachInFunctions(program, (node, parents) => {
    const isGuard = node.type === 'IfStatement' && fails(node.consequent);
    const expression = isGuard ? node.test : valueOf(node);
    /** @type {import('./assertions').Claim | undefined} */
    const claim = expression && (isGuard ? conditionOf(expression, true) : claimOf(expression, names));
    if (!claim || !place(node)) return;
    const index = checks.push(describe(claim, scopeOf([node, ...parents]))) - 1;
    edits.wrap(expression, `__bddup().${isGuard ? 'guarded' : 'checked'}(${index},(`, '))');
    claim.operands.forEach((operand, i) => {
      if (canBeRead(operand, expression)) edits.wrap(operand, `__bddup().operand(${index},${i},(`, '))');
    });
  });
  return checks;
}

/**
 * The subject of a?.b.should is part of a chain, which a wrap would end.
 * @param {Node} operand
 * @param {Node} expression
 */
function canBeRead(operand, expression) {
  const isOptional = bare(expression) !== expression && operand.start === bare(expression).start;
  return !isOptional && !/^(SpreadElement|Super)$/.test(operand.type);
}

/** @param {Node} node */
function valueOf(node) {
  if (node.type === 'ExpressionStatement') return node.expression;
  if (node.type === 'ReturnStatement') return node.argument;
  return node.type === 'ArrowFunctionExpression' && node.expression ? node.body : undefined;
}

/** @param {Node} statement */
function fails(statement) {
  const last = statement.type === 'BlockStatement' ? statement.body.at(-1) : statement;
  return last?.type === 'ThrowStatement' || (isCall(last?.expression) && lastName(last.expression.callee) === 'fail');
}

/**
 * @param {import('./assertions').Claim} claim
 * @param {import('./spelling').Scope} scope
 * @returns {Check}
 */
function describe({ operator, negated, operands, constant }, scope) {
  const parts = [...operands.map((operand) => spell(operand, scope)), ...(constant ? ['_'] : [])];
  const subject = operands[parts.findIndex((part) => part !== '_')];
  if (operator === '==' && parts[0] === '_') parts.reverse();
  const condition = /^\W/.test(operator) ? parts.join(` ${operator} `) : `${operator}(${parts.join(', ')})`;
  const not = negated ? 'not ' : '';
  const fields = subject ? fieldsOf(subject, scope) : [];
  return { name: (not + condition).slice(0, 200), operator: not + operator, fields, constant };
}

module.exports = { addChecks };
