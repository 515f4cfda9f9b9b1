// Notices what glue reads of the scenario that hooks are given. All that it reads is an input.
'use strict';

const { state } = require('../record/file');

/** @typedef {(name: string, value: unknown) => void} Listener */

/**
 * Returns what a hook is given, with getters. They stay at work if the hook keeps it for a step.
 * @param {any} given
 * @param {import('./run').Place} place
 * @param {Listener} onRead
 */
function watchHookParameter(given, { uri, line }, onRead) {
  const { pickle, gherkinDocument, pickleStep } = given;
  // An id, or anything else that is not known to say less, can lead to all the rest.
  const all = [uri, line];
  const ofPickle = {
    name: () => pickle.name, language: () => pickle.language, uri: () => uri,
    tags: () => pickle.tags.map((/** @type {{name: string}} */ tag) => tag.name),
  };
  const ofStep = { text: () => pickleStep.text, argument: () => pickleStep.argument, type: () => pickleStep.type };
  const copy = { ...given, pickle: watch(pickle, 'pickle', (key) => pick(ofPickle, key, all), onRead) };
  copy.gherkinDocument = watch(gherkinDocument, 'document', () => uri, onRead);
  if (pickleStep) copy.pickleStep = watch(pickleStep, 'step', (key) => pick(ofStep, key, all), onRead);
  const isWatched = /^(pickle|gherkinDocument|pickleStep|result|error|willBeRetried)$/;
  return watch(copy, 'hook', (key) => (isWatched.test(key) ? undefined : all), onRead);
}

/**
 * @param {Record<string, () => unknown>} known
 * @param {string} key
 * @param {unknown} otherwise
 */
const pick = (known, key, otherwise) => (Object.hasOwn(known, key) ? [known[key]()] : otherwise);

/**
 * Unlike a proxy, the copy can be cloned and sent to another thread.
 * @param {any} original
 * @param {string} name
 * @param {(key: string) => unknown} tells what a property tells of the scenario
 * @param {Listener} onRead
 */
function watch(original, name, tells, onRead) {
  const copy = Object.create(Object.getPrototypeOf(original));
  for (const key of Object.keys(original)) {
    Object.defineProperty(copy, key, {
      enumerable: true,
      configurable: true,
      get() {
        const told = state.isLogging ? undefined : tells(key);
        if (told !== undefined) onRead(`${name}.${key}`, told);
        return original[key];
      },
      set(value) {
        original[key] = value;
      },
    });
  }
  return copy;
}

module.exports = { watchHookParameter };
