// Keeps the probe in the programs that a package manager or a script starts on the way to cucumber-js.
// Yarn puts a node of its own first on PATH, and cross-env may overwrite NODE_OPTIONS.
'use strict';

const { ChildProcess } = require('node:child_process');
const { delimiter } = require('node:path');
const { wrap } = require('./wrap');

const { BDDUP_NODE_OPTION: option = '', BDDUP_BIN: bin } = process.env;

/** @param {string} variable as NAME=value */
function mend(variable) {
  const dropsProbe = variable.startsWith('NODE_OPTIONS=') && !variable.includes(option);
  if (dropsProbe) return variable.replace('=', () => `=${option} `);
  const hidesStandIn = bin && /^PATH=[^:]*[/](yarn-|xfs-)[^:]*:/.test(variable);
  return hidesStandIn ? variable.replace('=', () => `=${bin}${delimiter}`) : variable;
}

function install() {
  wrap(ChildProcess.prototype, 'spawn', function (spawn, options) {
    // What a scenario starts is left as it is.
    if (!process.env.BDDUP_PARENT && options?.envPairs) options.envPairs = options.envPairs.map(mend);
    return spawn.call(this, options);
  });
}

module.exports = { install };
