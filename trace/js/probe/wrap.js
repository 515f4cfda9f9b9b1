'use strict';

/**
 * Replaces a method, if there is one. The wrapper gets the original before the arguments.
 * @param {any} owner
 * @param {string} name
 * @param {(this: any, original: Function, ...args: any[]) => unknown} wrapper
 */
function wrap(owner, name, wrapper) {
  const original = owner?.[name];
  if (typeof original !== 'function') return;
  // A proxy keeps the name, the number of parameters and the properties of the original.
  owner[name] = new Proxy(original, { apply: (_, self, args) => wrapper.call(self, original, ...args) });
}

module.exports = { wrap };
