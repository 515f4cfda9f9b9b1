// Makes each call in glue tell its arguments and its result. It counts if production code runs next.
'use strict';

const { eachInFunctions, isCall } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */

/** @param {import('./splice').Unit} unit */
function addGlueCalls({ program, edits, place }) {
  let count = 0;
  eachInFunctions(program, (node, parents) => {
    if (!isPlainCall(node) || !place(node)) return;
    const next = edits.nextToken(node.callee.end);
    const open = node.optional ? edits.nextToken(next + 2) : next;
    if (open >= node.end || edits.source[open] !== '(') return;
    const site = count++;
    const logging = onlyLogs(node) ? `__bddup().logging(console.${node.callee.property.name}),` : '';
    if (/^(Await|Yield)Expression$/.test(parents[0].type)) {
      edits.wrap(parents[0], `__bddup().returned(${site},`, ')');
    }
    if (canBeWrapped(node, parents)) edits.wrap(node, `__bddup().returned(${site},`, ')');
    edits.wrap({ start: open + 1, end: node.end - 1 }, `...__bddup().calling(${site},(${logging}[`, ']))');
  });
}

/** @param {Node} node */
function isPlainCall(node) {
  if (!isCall(node) && node.type !== 'NewExpression') return false;
  return node.callee.type !== 'Super' && !/^(eval$|require$|__)/.test(node.callee.name ?? '');
}

/**
 * A wrapped call would end an optional chain, or be taken for the class after "new".
 * @param {Node} node
 * @param {Node[]} parents
 */
function canBeWrapped(node, parents) {
  let inner = node;
  for (const parent of parents) {
    if (parent.type === 'ChainExpression') return inner === node;
    if (parent.callee !== inner && parent.object !== inner) break;
    if (parent.type === 'NewExpression') return false;
    inner = parent;
  }
  return true;
}

const inert = /^(Literal|Identifier|Template(Literal|Element)|(This|Member|Binary|Chain)Expression)$/;

/**
 * Reports whether what a call reads can go nowhere but to the console.
 * @param {Node} node
 */
function onlyLogs({ callee, arguments: args }) {
  let isInert = callee.object?.name === 'console' && !callee.computed;
  for (const argument of isInert ? args : []) {
    require('acorn-walk').full(argument, (part) => {
      isInert &&= inert.test(part.type);
    });
  }
  return isInert;
}

module.exports = { addGlueCalls };
