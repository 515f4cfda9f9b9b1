// Makes glue tell what it asserts, by a library or by an if that throws.
'use strict';

const { assertNames, claimOf, conditionOf } = require('./assertions');
const { bare, eachInFunctions, isCall, isFunction, lastName } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */
/**
 * @typedef {object} Check
 * @property {string} name The condition, with _ for each value that is given.
 * @property {string} operator
 * @property {string} field The property that it is about, since equal values may mean different things.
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
    const parameters = [node, ...parents].filter(isFunction).flatMap((f) => f.params.map(lastName));
    const index = checks.push(describe(claim, new Set(parameters))) - 1;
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
 * @param {Set<string>} given
 * @returns {Check}
 */
function describe({ operator, negated, operands, constant }, given) {
  const parts = [...operands.map((operand) => spell(operand, given)), ...(constant ? ['_'] : [])];
  if (operator === '==' && parts[0] === '_') parts.reverse();
  const condition = /^\W/.test(operator) ? parts.join(` ${operator} `) : `${operator}(${parts.join(', ')})`;
  const not = negated ? 'not ' : '';
  const subject = operands.map(bare).find((operand) => spell(operand, given) !== '_');
  const field = subject?.object ? lastName(subject) : '';
  return { name: (not + condition).slice(0, 200), operator: not + operator, field, constant };
}

/**
 * @param {Node} node
 * @param {Set<string>} given
 * @returns {string}
 */
function spell(node, given) {
  node = bare(node);
  if (node.type === 'Identifier') return given.has(node.name) ? '_' : node.name;
  if (isCall(node)) return `${lastName(bare(node.callee)) || 'call'}()`;
  if (node.type !== 'MemberExpression') return '_';
  if (node.object.type === 'ThisExpression') return lastName(node) || '_';
  return spell(node.object, given) + (node.computed ? '[_]' : `.${lastName(node)}`);
}

module.exports = { addChecks };
