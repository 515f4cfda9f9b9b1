// Tells which step functions do the same.
'use strict';

const { Session } = require('node:inspector');
const acorn = require('acorn');
const walk = require('acorn-walk');
const { digest } = require('../digest');

/** @typedef {import('../rewrite/syntax').Node} Node */
/** @typedef {{script: string, place: string}} Origin */

/**
 * Returns the keys of each handler.
 * @param {Function[]} handlers
 */
function keysOf(handlers) {
  const distinct = [...new Set(handlers)];
  const origins = originsOf(distinct);
  const keys = distinct.map((handler, i) => {
    const { script, place } = origins[i];
    // Functions that one piece of code has made differ in what they have captured.
    const isOnlyOne = script && origins.filter((other) => other.place === place).length === 1;
    const node = isOnlyOne && parse(handler);
    if (!node || isIdle(node)) return { handler: `${i}` };
    const name = onlyCallee(node);
    const callee = distinct.findIndex((other, j) => other.name === name && origins[j].script === script);
    return { handler: `${i}`, body: spelling(node, script), forwards: callee < 0 ? '' : `${callee}` };
  });
  return handlers.map((handler) => keys[distinct.indexOf(handler)]);
}

/**
 * Asks V8 where each function is written. A bound one has no script.
 * @param {Function[]} functions
 * @returns {Origin[]}
 */
function originsOf(functions) {
  const session = new Session();
  /** @type {(method: string, parameters: object) => any} Within a thread, the answer comes at once. */
  const ask = (method, parameters) => {
    let answer;
    session.post(method, parameters, (_, result) => (answer = result));
    return answer;
  };
  session.connect();
  Reflect.set(globalThis, '__bddupHandlers', functions);
  const origins = functions.map((_, i) => {
    const { objectId } = ask('Runtime.evaluate', { expression: `__bddupHandlers[${i}]` }).result;
    /** @type {any[]} */
    const hidden = ask('Runtime.getProperties', { objectId, ownProperties: true }).internalProperties ?? [];
    const location = hidden.find(({ name }) => name === '[[FunctionLocation]]')?.value.value;
    return { script: location?.scriptId ?? '', place: JSON.stringify(location) };
  });
  session.disconnect();
  return origins;
}

/**
 * @param {Function} handler
 * @returns {Node} nothing for a method, or for code that is not valid by itself
 */
function parse(handler) {
  try {
    const source = Function.prototype.toString.call(handler);
    const node = acorn.parseExpressionAt(source, 0, { ecmaVersion: 'latest', allowImportExportEverywhere: true });
    return /FunctionExpression$/.test(node.type) && node.end === source.length ? node : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Returns the one expression that a function evaluates, if it does no more.
 * @param {Node} node
 * @returns {Node}
 */
function onlyExpression({ body }) {
  if (body.type !== 'BlockStatement') return body;
  return body.body.length === 1 ? (body.body[0].argument ?? body.body[0].expression) : undefined;
}

/** @param {Node} node is empty or pending */
function isIdle(node) {
  const [first] = node.body.body ?? [node.body];
  return !first || first.type === 'ThrowStatement' || onlyExpression(node)?.type === 'Literal';
}

/**
 * Returns the name of a function to which another only passes its parameters.
 * @param {Node} node
 */
function onlyCallee(node) {
  const expression = onlyExpression(node);
  const call = expression?.type === 'AwaitExpression' ? expression.argument : expression;
  if (call?.type !== 'CallExpression') return undefined;
  const passesWorld = call.callee.property?.name === 'call' && call.arguments[0]?.type === 'ThisExpression';
  /** @type {Node[]} */
  const passed = call.arguments.slice(passesWorld ? 1 : 0);
  const passesAll =
    passed.length === node.params.length && passed.every(({ name }, i) => name && name === node.params[i].name);
  return passesAll ? (passesWorld ? call.callee.object : call.callee).name : undefined;
}

/**
 * Spells a function without its layout, and with its parameters and locals numbered. Other names
 * mean one thing only within a script.
 * @param {Node} node
 * @param {string} script
 */
function spelling(node, script) {
  /** @type {string[]} */
  const locals = [];
  const declare = (/** @type {Node} */ pattern) => pattern.type === 'Identifier' && locals.push(pattern.name);
  walk.full(node, (/** @type {Node} */ part) => {
    part.params?.forEach(declare);
    if (part.type === 'VariableDeclarator') declare(part.id);
  });
  const spelt = JSON.stringify({ ...node, id: null }, function (key, value) {
    if (['start', 'end', 'raw', 'shorthand'].includes(key) || typeof value === 'bigint') return undefined;
    const isVariable = value?.type === 'Identifier' && (this.computed || (key !== 'property' && key !== 'key'));
    if (!isVariable) return value;
    return locals.includes(value.name) ? locals.indexOf(value.name) : `${value.name} in ${script}`;
  });
  return digest(spelt);
}

module.exports = { keysOf };
