// Notices a scenario that leaves something behind: in the project's modules, in a file, or in another program.
// It cannot tell who reads that, so any such trace makes an edit of code rerun all scenarios.
'use strict';

const fs = require('node:fs');
/** @type {any} Node does not declare its loaders. */
const Module = require('node:module');
const path = require('node:path');
const { isOwn } = require('../roles');
const { wrap } = require('../wrap');
const { snapshot } = require('./snapshot');

/** The globals that are not the project's. */
const foreign = new Set(Object.getOwnPropertyNames(globalThis));
const compiler = /esbuild|swc|rollup|oxc/;

/** @type {(() => unknown[])[]} Each gives the variables of a module. */
const readers = [];
/** @type {unknown[] | undefined} What there was before the first scenario. */
let original;
let hasBegun = false;
let isShared = false;
/** The files that earlier scenarios have written, and those that this one has. */
const [left, written] = [new Set(), new Set()];

function share() {
  isShared = true;
}

/**
 * Of the scenarios that load a module, only the first would run it.
 * @param {(() => unknown[]) | undefined} reader
 */
function addModule(reader) {
  if (reader && !hasBegun) readers.push(reader);
  else share();
}

/** One that starts with an underscore and cannot be read is a library's, as those of tslib are. */
function addedGlobals() {
  return Object.keys(globalThis).flatMap((name) => {
    if (foreign.has(name)) return [];
    const value = Object.getOwnPropertyDescriptor(globalThis, name)?.value;
    if (!name.startsWith('_') || snapshot([value])) return [name, value];
    foreign.add(name);
    return [];
  });
}

function look() {
  try {
    const variables = readers.flatMap((read) => read());
    return snapshot([JSON.stringify(process.env), process.cwd(), ...addedGlobals(), ...variables]);
  } catch {
    return undefined; // a module has not run to its end
  }
}

function begin() {
  if (!hasBegun && !isShared) original = look();
  hasBegun = true;
}

/** Reports whether the scenarios so far may share anything. */
function end() {
  const now = original && !isShared ? look() : undefined;
  const isSame = now && now.length === original?.length && now.every((value, i) => Object.is(value, original?.[i]));
  for (const file of written) left.add(file);
  written.clear();
  return (isShared ||= !isSame || Reflect.get(process, 'moduleLoadList').includes('NativeModule sqlite'));
}

/**
 * @param {unknown} file
 * @param {unknown} flags as those of fs.open
 */
function noteFile(file, flags) {
  if (!hasBegun || isShared || (typeof file !== 'string' && !(file instanceof URL))) return;
  const name = path.resolve(file instanceof URL ? file.pathname : file);
  const mode = typeof flags === 'number' ? 'r+' : String(flags);
  if (/r|a.*\+/.test(mode) && left.has(name) && !written.has(name)) share();
  else if (/[wa+]/.test(mode)) (mode.includes('w') ? written : left).add(name);
}

/** @type {Record<string, (args: any[]) => unknown[]>} The flags with which a function opens its first arguments. */
const opening = {
  open: ([, flags]) => [/^(string|number)$/.test(typeof flags) ? flags : 'r'],
  writeFile: ([, , options]) => [options?.flag ?? 'w'],
  appendFile: () => ['a'],
  readFile: () => ['r'], exists: () => ['r'], access: () => ['r'], stat: () => ['r'],
  copyFile: () => ['r', 'w'], rename: () => ['r', 'w'],
};

function watchFiles() {
  for (const [name, flagsOf] of Object.entries(opening)) {
    /** @type {(this: unknown, call: Function, ...args: unknown[]) => unknown} */
    const watched = function (call, ...args) {
      flagsOf(args).forEach((flags, i) => noteFile(args[i], flags));
      return call.apply(this, args);
    };
    wrap(fs, name, watched);
    wrap(fs, `${name}Sync`, watched);
    wrap(fs.promises, name, watched);
  }
  wrap(Module._extensions, '.json', function (load, module, file) {
    if (isOwn(file)) addModule(() => [module.exports]);
    return load.call(this, module, file);
  });
}

/** A connection to a server in this process involves no other program. */
function watchConnections() {
  const { Server, Socket } = require('node:net');
  /** @type {Set<number | undefined>} */
  const ports = new Set();
  wrap(Server.prototype, 'listen', function (listen, ...args) {
    this.prependOnceListener('listening', () => ports.add(this.address()?.port ?? NaN));
    return listen.apply(this, args);
  });
  wrap(Socket.prototype, 'connect', function (connect, ...args) {
    this.prependOnceListener('connect', () => {
      if (!ports.has(this.remotePort) || this.remoteAddress !== this.localAddress) share();
    });
    return connect.apply(this, args);
  });
}

function watchPrograms() {
  const children = require('node:child_process');
  /** @type {(owner: unknown, name: string, programOf: (args: any[]) => unknown) => void} */
  const watch = (owner, name, programOf) => wrap(owner, name, function (start, ...args) {
    if (!compiler.test(String(programOf(args)))) share();
    return start.apply(this, args);
  });
  watch(children.ChildProcess.prototype, 'spawn', ([options]) => options?.file);
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) watch(children, name, ([file]) => file);
  watch(process, 'dlopen', ([, file]) => file); // an addon, such as a database's, acts unseen
  process.on('worker', () => hasBegun && share());
}

let isInstalled = false;

function install() {
  if (isInstalled) return;
  isInstalled = true;
  watchFiles();
  watchConnections();
  watchPrograms();
  Module.syncBuiltinESMExports();
}

module.exports = { install, addModule, share, begin, end };
