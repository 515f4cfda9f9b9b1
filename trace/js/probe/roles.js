// Tells the project's code from libraries, and glue from production code.
'use strict';

const path = require('node:path');
const settings = require('./settings');

/** @typedef {'api' | 'production' | 'glue'} Role Production is what --api leaves out. */

const libraries = /(^|\/)(node_modules|\.yarn)\/|(^|\/)\.pnp\.[\w.]+$/;
const testFolder = /(^|\/)(tests?|__tests__|__mocks__|e2e|specs?|bdd|acceptance|cucumber|step[-_]?def\w*)\//i;
// Applications have folders of these names too.
const likelyTestFolder = /^((?!(src|lib|app)\/)[^/]+\/)*(features|steps|support)\//;
const testLibrary =
  /\b(from|require\(|import)\s*["'](@cucumber\/cucumber|cucumber-tsflow|chai|expect|supertest|@playwright\/test)["']/;

/**
 * @param {string} from
 * @param {string} file
 */
const relative = (from, file) => path.relative(from, file).replaceAll(path.sep, '/');

/** @param {string} file an absolute path */
const nameOf = (file) => relative(settings.project, file);

/** @param {string} file */
function isOwn(file) {
  if (!path.isAbsolute(file) || file.startsWith(__dirname + path.sep)) return false;
  if (settings.outside?.test(nameOf(file))) return true;
  const root = path.join(settings.root, path.sep);
  return file.startsWith(root) && !libraries.test(file.slice(root.length).replaceAll(path.sep, '/'));
}

/**
 * @param {string} file
 * @param {string} source
 * @returns {Role}
 */
function roleOf(file, source) {
  const name = nameOf(file);
  const fromRoot = relative(settings.root, file);
  if (settings.glue?.test(name)) return 'glue';
  if (settings.api?.test(name)) return 'api';
  if (testFolder.test(fromRoot) || likelyTestFolder.test(fromRoot) || testLibrary.test(source)) return 'glue';
  return settings.api ? 'production' : 'api';
}

module.exports = { isOwn, nameOf, roleOf };
