// Reads JavaScript, and answers small questions about it.
'use strict';

/** @typedef {any} Node Code that looks at many kinds of node gains little from their types. */

/** @param {string} source */
function parse(source) {
  const acorn = require('acorn'); // only now, since most runs find all files in the cache
  /** @type {import('acorn').Options} */
  const options = { ecmaVersion: 'latest', locations: true };
  try {
    return acorn.parse(source, { ...options, sourceType: 'commonjs' });
  } catch {
    return acorn.parse(source, { ...options, sourceType: 'module' });
  }
}

/**
 * Returns the body of a module. tsx may have put that into a function, which it calls at once.
 * @param {Node} program
 * @returns {Node}
 */
function moduleOf(program) {
  const { callee } = program.body.at(-1)?.expression ?? {};
  const isWrapped = program.body.length === 2 && program.body[0].expression?.left?.name === '__filename';
  return isWrapped && callee?.body?.type === 'BlockStatement' ? callee.body : program;
}

/** @param {Node} node */
const isFunction = (node) => /^(Arrow)?Function(Expression|Declaration)$/.test(node.type);

/** @param {Node} node */
const isCall = (node) => node?.type === 'CallExpression';

/**
 * Compilers and coverage tools add helpers with such names.
 * @param {Node} node
 */
const isHelper = (node) => /^(__|cov_|_ts_|_interop)/.test((node.id ?? node.declarations?.[0].id)?.name ?? '');

/**
 * Visits all but a compiler's helpers, each node before its children. Parents come nearest first.
 * @param {Node} program
 * @param {(node: Node, parents: Node[]) => void} visit
 */
function eachNode(program, visit) {
  const walk = require('acorn-walk');
  /** @type {[Node, Node[]][]} */
  const found = [];
  for (const statement of program.body) {
    if (isHelper(statement)) continue;
    walk.fullAncestor(statement, (node, _, path) => found.push([node, path.slice(0, -1).reverse()]));
  }
  found.sort(([a, above], [b, below]) => a.start - b.start || above.length - below.length);
  for (const [node, parents] of found) visit(node, parents);
}

/** @type {typeof eachNode} Leaves out what runs only while a file is loaded. */
const eachInFunctions = (program, visit) =>
  eachNode(program, (node, parents) => (isFunction(node) || parents.some(isFunction)) && visit(node, parents));

/**
 * Leaves out what does not change a value: compilers write (0, f)() for f().
 * @param {Node} node
 * @returns {Node}
 */
function bare(node) {
  if (node.type === 'SequenceExpression') return bare(node.expressions.at(-1));
  if (node.type === 'ChainExpression') return bare(node.expression);
  return /^(Await|Yield)Expression$/.test(node.type) && node.argument ? bare(node.argument) : node;
}

/**
 * Returns the name of a variable, a property or a method, or ''.
 * @param {Node} node
 * @returns {string}
 */
function lastName(node) {
  const named = node.property ?? node.key ?? node;
  if (node.computed) return '';
  if (named.type === 'PrivateIdentifier') return `#${named.name}`;
  return named.type === 'Identifier' ? named.name : '';
}

module.exports = { parse, moduleOf, isFunction, isCall, eachNode, eachInFunctions, bare, lastName };
