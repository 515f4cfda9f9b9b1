// Puts probes into the project's code as Node loads it. This comes after any compiler has run, so the
// probe meets only JavaScript, and leaves nothing in a compiler's cache.
'use strict';

const fs = require('node:fs');
/** @type {any} Node does not declare what compilers hook into. */
const Module = require('node:module');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { isMainThread } = require('node:worker_threads');
const { isOwn } = require('./roles');
const settings = require('./settings');
const { wrap } = require('./wrap');

const attachable = /[\\/]lib[\\/]|[\\/]playwright-core[\\/]index\.js$/;
let hooksImports = false;

function install() {
  wrap(Module.prototype, '_compile', function (compile, source, file, ...rest) {
    if (isOwn(file)) return compile.call(this, require('./rewrite').withProbes(source, file, rest[0]), file, ...rest);
    const result = compile.call(this, source, file, ...rest);
    if (isMainThread && !settings.parent && attachable.test(file)) {
      require('./libraries').attach(file, this.exports, hookImports);
    }
    return result;
  });
  if (!isMainThread) return;
  if (settings.parent && !settings.hasMutants) require('./record/subprocess').install();
  if (startsWithImports(process.argv[1] ?? '')) hookImports();
}

/**
 * Hooks for imports take a thread, which npm and the like can do without.
 * @param {string} main
 */
function startsWithImports(main) {
  if (!settings.parent && /cucumber/.test(path.basename(main))) return true;
  return isOwn(main) && (!settings.parent || /\.m[jt]s$/.test(main) || hasModules());
}

function hasModules() {
  try {
    return JSON.parse(fs.readFileSync(path.join(settings.project, 'package.json'), 'utf8')).type === 'module';
  } catch {
    return false;
  }
}

/** The latest hook gets what the others have compiled, so the probe's is registered again after each. */
function hookImports() {
  if (hooksImports) return;
  hooksImports = true;
  const { register } = Module;
  let count = 0;
  const registerOwn = () => register(`${pathToFileURL(path.join(__dirname, 'hooks.mjs'))}?${++count}`);
  registerOwn();
  wrap(Module, 'register', (original, ...args) => {
    original(...args);
    registerOwn();
  });
  wrap(Module, 'registerHooks', (original, hooks) => {
    const registered = original(hooks);
    /** @type {import('node:module').LoadHookSync} */
    const load = (url, context, next) => require('./rewrite').loadedWithProbes(url, next(url, context));
    if (hooks?.load) original({ load });
    return registered;
  });
  Module.syncBuiltinESMExports();
}

module.exports = { install };
