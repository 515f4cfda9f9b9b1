#!/usr/bin/env node
// Starts the program for this system, and ends as that does.
'use strict';

const { spawn } = require('node:child_process');
const { existsSync } = require('node:fs');
const path = require('node:path');

const NO_VERDICT = 2;

/** @param {string} message */
function fail(message) {
  console.error(`bddup: ${message}`);
  process.exit(NO_VERDICT);
}

const windows = process.platform === 'win32';
const target = `${windows ? 'windows' : process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`;
const program = path.join(__dirname, 'programs', target, windows ? 'bddup.exe' : 'bddup');
if (!existsSync(program)) {
  fail(`this package has no program for ${target}; install one that has, or build bddup with Go`);
}

const child = spawn(program, process.argv.slice(2), { stdio: 'inherit' });
child.on('error', (error) => fail(`cannot start ${program}: ${error.message}`));
child.on('exit', (status) => process.exit(status ?? NO_VERDICT));

// bddup needs time to end the suite. On Windows it gets Ctrl-C itself, and kill would not let it finish.
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => windows || child.kill(signal));
}
