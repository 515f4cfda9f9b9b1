// The hook for imports, which runs in a thread of Node's. It is registered again after each of
// the suite's own hooks, and only the latest copy acts: the others may get code that is not compiled yet.
import { createRequire } from 'node:module';

/** @type {typeof import('./rewrite/index.js')} */
const rewrite = createRequire(import.meta.url)('./rewrite');

const latest = Symbol.for('bddup.hook');

/** @param {{acts: boolean}} data */
export function initialize({ acts }) {
  Reflect.set(globalThis, latest, acts && import.meta.url);
}

/** @type {import('node:module').LoadHook} */
export async function load(url, context, next) {
  const loaded = await next(url, context);
  return Reflect.get(globalThis, latest) === import.meta.url ? rewrite.loadedWithProbes(url, loaded) : loaded;
}
