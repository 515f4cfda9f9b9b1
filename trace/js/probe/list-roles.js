// For bddup doctor: reads a list of files, and prints the role of each.
'use strict';

const { readFileSync } = require('node:fs');
const { roleOf } = require('./roles');

/** @type {string[]} */
const files = JSON.parse(readFileSync(0, 'utf8'));
process.stdout.write(JSON.stringify(files.map((file) => roleOf(file, readFileSync(file, 'utf8')))));
