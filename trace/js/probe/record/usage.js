// Tells which of the project's functions a scenario has entered, and which have run outside the scenarios.
'use strict';

const stream = require('../stream');
const leftovers = require('./leftovers');

/** @typedef {import('./file').Block} Block */

const { parse } = JSON;

/** @type {Record<string, import('../rewrite/outline').Outline>} */
const outlines = {};
/** @type {Set<Block>} The blocks that have run since the latest scenario began or ended. */
const hits = new Set();
/** @type {number[]} */
let between = [];

/**
 * @param {string} description the outlines of a module's sources
 * @param {(() => unknown[]) | undefined} reader
 */
function loaded(description, reader) {
  for (const [file, outline] of Object.entries(parse(description))) {
    if (outlines[file] && outlines[file].rest !== outline.rest) leftovers.share(); // it is compiled in two ways
    outlines[file] = outline;
  }
  leftovers.addModule(reader);
}

function sendOutlines() {
  stream.send({ ev: 'outlines', outlines });
}

/** @type {(block: Block) => Block | undefined} */
const outerOf = (block) => block.file.blocks[block.outer];

function takeEntered() {
  const bodies = new Set([...hits].flatMap((block) => outerOf(block)?.body ?? []));
  hits.clear();
  return [...bodies].sort((a, b) => a - b);
}

function begin() {
  between = takeEntered();
  leftovers.begin();
}

/**
 * Sends what has run before a scenario, and returns the fields for its end.
 * @param {boolean} isBlind says that some code has no probes
 */
function end(isBlind) {
  // Code that runs without the function around it is a closure, or work, that another has left.
  if ([...hits].some((block) => !hits.has(/** @type {Block} */ (outerOf(block))))) leftovers.share();
  stream.send({ ev: 'between', entered: between, opaque: leftovers.end() || isBlind });
  return { entered: takeEntered() };
}

module.exports = { hits, loaded, sendOutlines, begin, end };
