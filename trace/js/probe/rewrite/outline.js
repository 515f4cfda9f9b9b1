// Parts a file into the bodies of its outermost functions, and the rest. It takes the code as
// compiled, so an edit of a type changes nothing, and one of an inlined constant changes its users.
'use strict';

const { digest } = require('../digest');
const settings = require('../settings');

/** @typedef {import('./syntax').Node} Node */
/** @typedef {import('./branches').Block} Block */
/** @typedef {{id: number, from: number, to: number, digest: string, builds?: boolean}} Body */
/** @typedef {{rest: string, glue?: boolean, bodies: Body[]}} Outline */

/** @type {(...parts: unknown[]) => number} */
const idOf = (...parts) => parseInt(digest(parts).slice(0, 7), 16);

/** @type {(text: string) => string} Compilers may write the project's path into the code. */
const portable = (text) => text.replaceAll(settings.root, '');

/**
 * Spells code without its layout, and without the bodies of some functions.
 * @param {Node} program
 * @param {Map<Node, number>} functions
 */
function restOf(program, functions) {
  return portable(JSON.stringify(program, function (key, value) {
    const isLeftOut = /^(start|end|loc)$/.test(key) || (key === 'body' && functions.has(this));
    return isLeftOut || typeof value === 'bigint' ? undefined : value;
  }));
}

/**
 * Spells the places of branches from the first one's line, so that they stay the same if all move.
 * @param {Block[]} blocks
 */
function spread(blocks) {
  const places = blocks.map(({ at }) => /^(.*):(\d+)(:\d+=?)$/s.exec(at) ?? []);
  const [, file] = places[0];
  const lines = places.filter(([, name]) => name === file).map(([, , line]) => Number(line));
  const [from, to] = [lines.reduce((a, b) => Math.min(a, b)), lines.reduce((a, b) => Math.max(a, b))];
  const relative = places.map(([at, name, line, column]) => (name === file ? Number(line) - from + column : at));
  return { file, from, to, relative };
}

/**
 * Returns the outlines of a file's sources, and gives each outermost function's first block the id of its body.
 * @param {import('./splice').Unit} unit
 * @param {import('./branches').Probes} probes
 * @param {boolean} isGlue All of that is the rest. If it runs outside the scenarios, it may set them up.
 * @returns {Record<string, Outline>}
 */
function outlinesOf({ program, edits, sources }, { blocks, outermost }, isGlue) {
  const rest = isGlue
    ? digest(restOf(program, new Map()), blocks.map(({ at }) => at))
    : digest(restOf(program, outermost));
  /** @type {Record<string, Outline>} */
  const outlines = Object.fromEntries(sources.map((file) => [file, { rest, glue: isGlue, bodies: [] }]));
  /** @type {Block[][]} */
  const within = blocks.map(() => []);
  for (const block of blocks) within[block.outer]?.push(block);
  for (const [node, index] of outermost) {
    const { file, from, to, relative } = spread(within[index]);
    const { bodies } = outlines[file];
    const id = (blocks[index].body = idOf(file, bodies.length));
    const text = portable(edits.source.slice(node.start, node.end));
    bodies.push({ id, from, to, digest: digest(text, relative), builds: isGlue });
  }
  return outlines;
}

module.exports = { outlinesOf };
