// Declares functions and branches in the stream, each before its first use.
'use strict';

const stream = require('../stream');

/** @typedef {import('./file').Block} Block */

let count = 0;

/**
 * A block that begins a function shares its number with that.
 * @param {Block} block
 */
function idOf(block) {
  if (block.id === undefined) {
    block.id = count++;
    stream.send({ ev: 'block', id: block.id, block: { at: block.at } });
    if (block.entry) {
      stream.send({ ev: 'function', id: block.id, function: { type: block.entry.type, name: block.entry.name } });
    }
  }
  return block.id;
}

module.exports = { idOf };
