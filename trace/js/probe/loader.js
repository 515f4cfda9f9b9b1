// Puts probes into the project's code as Node loads it. This comes after any compiler has run, so the
// probe meets only JavaScript, and leaves nothing in a compiler's cache.
'use strict';

const fs = require('node:fs');
/** @type {any} Node does not declare what compilers hook into. */
const Module = require('node:module');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { isMainThread } = require('node:worker_threads');
// The probe is loaded whole before any compiler is, which would otherwise take it for the project's code.
const libraries = require('./libraries');
const subprocess = require('./record/subprocess');
const { loadedWithProbes, withProbes } = require('./rewrite');
const { isOwn } = require('./roles');
const settings = require('./settings');
const { wrap } = require('./wrap');

const attachable = /[\\/]lib[\\/]|[\\/]playwright-core[\\/]index\.js$/;
let hooksImports = false;

function install() {
  wrap(Module.prototype, '_compile', function (compile, source, file, ...rest) {
    if (isOwn(file)) return compile.call(this, withProbes(source, file, rest[0]), file, ...rest);
    const result = compile.call(this, source, file, ...rest);
    if (isMainThread && !settings.parent && attachable.test(file)) {
      libraries.attach(file, this.exports, hookImports);
    }
    return result;
  });
  if (!isMainThread) return;
  wrap(fs, 'readFileSync', readForRequire);
  if (settings.parent && !settings.hasMutants) subprocess.install();
  if (startsWithImports(process.argv[1] ?? '')) hookImports();
}

/**
 * What a required ES module imports passes no hook. Node reads it with this function, and by its URL.
 * @param {Function} read
 * @param {unknown[]} args
 */
function readForRequire(read, ...args) {
  const [url] = args;
  const source = read(...args);
  const isForNode = url instanceof URL && /\.m?js$/.test(url.pathname) && /getSourceSync/.test(`${Error().stack}`);
  return isForNode ? loadedWithProbes(url.href, { format: 'module', source }).source : source;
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
  const hooks = pathToFileURL(path.join(__dirname, 'hooks.mjs'));
  let count = 0;
  /** @type {import('node:module').LoadHookSync | undefined} Such a hook comes after all that run in the thread. */
  let latestInThisThread;
  const registerOwn = () => register(`${hooks}?${++count}`, { data: { acts: !latestInThisThread } });
  registerOwn();
  wrap(Module, 'register', (original, ...args) => {
    original(...args);
    registerOwn();
  });
  wrap(Module, 'registerHooks', (original, theirs) => {
    if (!theirs?.load) return original(theirs);
    /** @type {import('node:module').LoadHookSync} */
    const load = (url, context, next) =>
      load === latestInThisThread ? loadedWithProbes(url, next(url, context)) : next(url, context);
    latestInThisThread = load;
    registerOwn();
    const registered = original(theirs);
    original({ load });
    return registered;
  });
  Module.syncBuiltinESMExports();
}

module.exports = { install };
