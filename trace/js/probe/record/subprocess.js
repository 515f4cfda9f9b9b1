// In a program that a step has started: tells, when it ends, what it did.
'use strict';

const stream = require('../stream');
const { state } = require('./file');
const { idOf } = require('./ids');

function install() {
  process.on('exit', () => {
    const blocks = state.seen.filter(({ file }) => file.role !== 'glue');
    if (blocks.length === 0) return;
    const entries = blocks.filter(({ entry, file }) => entry?.isPublic && file.role === 'api');
    const time = stream.now();
    if (entries.length > 0) stream.send({ ev: 'calls', time, calls: entries.map((b) => `${idOf(b)}:0`).join(' ') });
    stream.send({ ev: 'exit', time, blocks: blocks.map(idOf) });
    stream.flush();
  });
}

module.exports = { install };
