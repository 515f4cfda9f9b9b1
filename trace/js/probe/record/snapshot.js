// Lists all that some values lead to, without running any of the project's code.
'use strict';

const { isProxy, isDate, isMap, isModuleNamespaceObject, isSet } = require('node:util').types;

const maxValues = 20_000;

const { getPrototypeOf, getOwnPropertyDescriptor } = Object;
const { toString } = Function.prototype; // it still shows the probes
const { getTime } = Date.prototype;

/** Objects with these prototypes have no state but their properties, entries or time. */
const plain = new Set([
  null, Object.prototype, Array.prototype, Map.prototype, Set.prototype, Date.prototype, RegExp.prototype,
  Error.prototype, TypeError.prototype, RangeError.prototype,
  ...[function* () {}, async function* () {}].map(({ prototype }) => getPrototypeOf(prototype)),
  ...Object.getOwnPropertyNames(Intl).map((name) => Reflect.get(Intl, name).prototype),
]);

/** @type {Set<unknown>} What these hold is watched in other ways, or has no effect on a scenario. */
const ignored = new Set([globalThis, process, process.env, console]);

/** @type {WeakMap<Function, {isOwn: boolean, isOpen: boolean, hasPrivates: boolean}>} */
const kinds = new WeakMap();

/**
 * A library's function may keep anything in its closure, as one that memoises does.
 * @param {Function} code
 */
function kindOf(code) {
  let kind = kinds.get(code);
  if (!kind) {
    const text = toString.call(code);
    const [isOwn, isClass] = [text.includes('/*<bddup'), /^class\b/.test(text)];
    const isBuiltIn = /^function \w+\(\) \{ \[native code\] \}$/.test(text);
    const isOpen = isClass ? !/\bstatic\s+#/.test(text) : isOwn || isBuiltIn;
    kinds.set(code, (kind = { isOwn, isOpen, hasPrivates: /\.#/.test(text) }));
  }
  return kind;
}

/**
 * Reports whether the objects with a prototype show all their state.
 * @param {any} prototype
 * @returns {boolean}
 */
function showsAll(prototype) {
  if (plain.has(prototype)) return true;
  const made = isProxy(prototype) ? undefined : getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  return typeof made === 'function' && kindOf(made).isOwn && !kindOf(made).hasPrivates &&
    showsAll(getPrototypeOf(prototype));
}

/** @param {any} thing */
function isOpen(thing) {
  if (isProxy(thing) || (Array.isArray(thing) && thing.length > maxValues)) return false;
  if (typeof thing === 'function') return kindOf(thing).isOpen;
  const made = getOwnPropertyDescriptor(thing, 'constructor')?.value;
  const isOfOwnClass = typeof made === 'function' && made.prototype === thing && kindOf(made).isOwn;
  return isOfOwnClass || isModuleNamespaceObject(thing) || showsAll(getPrototypeOf(thing));
}

/**
 * @param {any} thing
 * @param {unknown[]} values
 */
function addParts(thing, values) {
  const isForeignCode = typeof thing === 'function' && !kindOf(thing).isOwn;
  for (const key of Reflect.ownKeys(thing)) {
    const value = getOwnPropertyDescriptor(thing, key)?.value;
    if (!isForeignCode || (key !== 'prototype' && typeof value !== 'function')) values.push(key, value);
  }
  if (isMap(thing)) Map.prototype.forEach.call(thing, (value, key) => values.push(key, value));
  if (isSet(thing)) Set.prototype.forEach.call(thing, (value) => values.push(value));
  values.push(isDate(thing) ? getTime.call(thing) : null);
}

/**
 * Returns nothing if there is too much, or state that cannot be read.
 * @param {unknown[]} roots
 */
function snapshot(roots) {
  const values = [...roots];
  const seen = new Set(ignored);
  for (const value of values) {
    if (Object(value) !== value || seen.has(value)) continue;
    if (!isOpen(value) || values.length > maxValues) return undefined;
    seen.add(value);
    addParts(value, values);
  }
  return values;
}

module.exports = { snapshot };
