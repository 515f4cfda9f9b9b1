// Notices what glue reads of the scenario that hooks are given. All that it reads is an input.
'use strict';

const { state } = require('../record/file');

/** @type {(name: string, value: unknown) => void} */
let listener = () => {};

/** @type {WeakMap<object, object>} Hooks may leave notes on these objects for one another. */
const copies = new WeakMap();

/** @param {typeof listener} onRead is told of all reads from now on */
function listen(onRead) {
  listener = onRead;
}

/**
 * Returns what a hook is given, with getters. They stay at work if the hook keeps it for a step.
 * @param {any} given
 * @param {import('./run').Place} place
 */
function watchHookParameter(given, { uri, line }) {
  const { pickle, gherkinDocument, pickleStep } = given;
  // An id, or anything else that is not known to say less, can lead to all the rest.
  const all = [uri, line];
  const parts = {
    pickle: watch(pickle, 'pickle', (key) => {
      if (key === 'tags') return pickle.tags.map((/** @type {{name: string}} */ tag) => tag.name);
      return /^(name|language|uri)$/.test(key) ? [pickle[key]] : all;
    }),
    gherkinDocument: watch(gherkinDocument, 'document', () => uri),
    ...(pickleStep && {
      pickleStep: watch(pickleStep, 'step', (key) => (/^(text|argument|type)$/.test(key) ? [pickleStep[key]] : all)),
    }),
  };
  const tellsNothing = (/** @type {string} */ key) => key in parts || /^(result|error|willBeRetried)$/.test(key);
  return watch({ ...given, ...parts }, 'hook', (key) => (tellsNothing(key) ? undefined : all));
}

/**
 * Unlike a proxy, the copy can be cloned and sent to another thread.
 * @param {any} original
 * @param {string} name
 * @param {(key: string) => unknown} tells what a property tells of the scenario
 */
function watch(original, name, tells) {
  if (copies.has(original)) return copies.get(original);
  const copy = Object.create(Object.getPrototypeOf(original));
  copies.set(original, copy);
  for (const key of Object.keys(original)) {
    Object.defineProperty(copy, key, {
      enumerable: true,
      configurable: true,
      get() {
        const told = state.isLogging ? undefined : tells(key);
        if (told !== undefined) listener(`${name}.${key}`, told);
        return original[key];
      },
      set(value) {
        original[key] = value;
      },
    });
  }
  return copy;
}

module.exports = { listen, watchHookParameter };
