// Gives a file its probes, from the cache if it is unchanged.
'use strict';

const { readFileSync, renameSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { fileURLToPath } = require('node:url');
const { threadId } = require('node:worker_threads');
const { digest } = require('../digest');
const { isOwn, nameOf, roleOf } = require('../roles');
const settings = require('../settings');
const { sourceMapOf } = require('./positions');
const { splice } = require('./splice');

/** A file can pass several hooks. */
const mark = '/*has bddup probes*/';

/**
 * @param {string} source
 * @param {string} file
 * @param {string | null} [format]
 */
function withProbes(source, file, format) {
  if (settings.survey) require('../cucumber/origins').noteLoaded(file);
  if (settings.survey || source.includes(mark)) return source;
  const role = roleOf(file, source);
  if (settings.hasMutants && role === 'glue') return source;
  const map = sourceMapOf(source, file);
  const kept = path.join(settings.rewritten, digest(file, settings.hasMutants));
  const key = `${digest(source, map, role, nameOf(file))}\n`;
  const known = read(kept);
  if (known.startsWith(key)) return known.slice(key.length);
  try {
    const rewritten = splice({ source, file, role, map, format }) + mark;
    keep(kept, key + rewritten);
    return rewritten;
  } catch (error) {
    const why = `${nameOf(file)} ran without probes (${error instanceof Error ? error.message : error})`;
    return `${source}\n;globalThis.__bddup.unprobed(${JSON.stringify(why)});${mark}`;
  }
}

/**
 * Is withProbes for what a hook for imports has loaded.
 * @template {{format?: string | null, source?: unknown}} T
 * @param {string} url
 * @param {T} loaded
 * @returns {T}
 */
function loadedWithProbes(url, loaded) {
  const file = url.startsWith('file:') ? fileURLToPath(url) : '';
  if (!loaded.source || !/^(module|commonjs)/.test(loaded.format ?? '') || !isOwn(file)) return loaded;
  const { source } = loaded;
  const text = typeof source === 'string' ? source : new TextDecoder().decode(/** @type {Uint8Array} */ (source));
  return { ...loaded, source: withProbes(text, file, loaded.format) };
}

/** @param {string} file */
function read(file) {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/**
 * @param {string} file
 * @param {string} content
 */
function keep(file, content) {
  const draft = `${file}.${process.pid}.${threadId}`;
  try {
    writeFileSync(draft, content, { mode: 0o600 });
    renameSync(draft, file);
  } catch {
    // The next process rewrites it again.
  }
}

module.exports = { withProbes, loadedWithProbes };
