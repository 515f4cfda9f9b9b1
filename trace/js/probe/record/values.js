// Spells values without running any of the project's code. Large ones are cut.
'use strict';

const { types } = require('node:util');

const maxParts = 60;
const maxDepth = 3;
const { now, prototype: { getTime } } = Date;
const { stringify } = JSON;
const { getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;

/**
 * @param {unknown} value
 * @param {number} [depth]
 * @param {{parts: number}} [budget]
 * @returns {string}
 */
function spell(value, depth = 0, budget = { parts: maxParts }) {
  budget.parts--;
  if (typeof value === 'string') return stringify(value.length > 4096 ? value.slice(0, 4096) + value.length : value);
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (types.isProxy(value)) return 'Proxy';
  if (types.isDate(value)) return spellTime(getTime.call(value));
  const type = typeOf(value);
  if (depth >= maxDepth || budget.parts <= 0 || types.isPromise(value)) return type;
  const parts = [];
  for (const [key, part] of members(value)) {
    if (budget.parts <= 0) break;
    parts.push(key + spell(part, depth + 1, budget));
  }
  return type === 'Array' ? `[${parts.join(', ')}]` : `${type === 'Object' ? '' : type}{${parts.join(', ')}}`;
}

/** @param {number} time */
const spellTime = (time) => (Math.abs(now() - time) < 1000 ? 'now' : `Date(${time})`);

/** @param {object} value */
function typeOf(value) {
  const prototype = getPrototypeOf(value);
  const type = prototype && !types.isProxy(prototype) && getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  const name = typeof type === 'function' && getOwnPropertyDescriptor(type, 'name')?.value;
  return typeof name === 'string' && name ? name : 'Object';
}

/**
 * @param {object} value
 * @returns {Generator<[string, unknown]>}
 */
function* members(value) {
  if (types.isMap(value) || types.isSet(value)) {
    for (const entry of (types.isMap(value) ? Map : Set).prototype.entries.call(value)) yield ['', entry];
  } else if (Array.isArray(value) || types.isTypedArray(value)) {
    for (let i = 0; i < value.length; i++) yield ['', getOwnPropertyDescriptor(value, i)?.value];
  } else if (!types.isModuleNamespaceObject(value)) {
    for (const key of keys(value)) yield [`${key}: `, getOwnPropertyDescriptor(value, key)?.value];
  }
}

/**
 * Says how a call ended, in one of a few words.
 * @param {unknown} result
 */
function statusOf(result) {
  if (typeof result === 'boolean') return String(result);
  if (types.isNativeError(result)) return 'error';
  return result === undefined || result === null ? 'nothing' : 'returned';
}

module.exports = { spell, statusOf };
