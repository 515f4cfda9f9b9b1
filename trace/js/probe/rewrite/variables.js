// Lets the probe read the variables of a module, which outlive a scenario.
'use strict';

const { eachNode, isCall, isFunction } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */

/**
 * @param {Node} pattern
 * @returns {string[]}
 */
function namesIn(pattern) {
  if (!pattern) return [];
  if (pattern.type === 'Identifier') return [pattern.name];
  const parts = pattern.properties ?? pattern.elements ?? [pattern.left ?? pattern.argument ?? pattern.value];
  return parts.flatMap(namesIn);
}

/** @type {(specifier: unknown) => boolean} */
const isPackage = (specifier) => typeof specifier === 'string' && /^(\w|@\w)/.test(specifier);

/**
 * Reports whether an expression only loads a package, or a part of one.
 * @param {Node} node
 * @returns {boolean}
 */
function loadsPackage(node) {
  if (node?.type === 'MemberExpression') return loadsPackage(node.object);
  if (!isCall(node)) return false;
  if (node.callee.name === 'require') return isPackage(node.arguments[0]?.value);
  return /^_/.test(node.callee.property?.name ?? node.callee.name ?? '') && loadsPackage(node.arguments[0]);
}

/**
 * Returns the variables that a node declares outside functions, but for the packages.
 * @param {Node} node
 * @returns {string[]}
 */
function declaredBy(node) {
  if (node.type === 'VariableDeclarator') return loadsPackage(node.init) ? [] : namesIn(node.id);
  if (/^(Function|Class)Declaration$/.test(node.type)) return namesIn(node.id);
  const imported = node.type === 'ImportDeclaration' && !isPackage(node.source.value) ? node.specifiers : [];
  return imported.map((/** @type {Node} */ { local }) => local.name);
}

/**
 * Returns the text of a function that gives the values of a module's variables. There
 * is none if a function may keep a variable of a block, which nothing else can read.
 * @param {Node} program
 */
function readerOf(program) {
  const names = new Set(["typeof module === 'object' && module?.exports"]);
  const [withLocals, withFunctions] = [new Set(), new Set()];
  eachNode(program, (node, parents) => {
    if (parents.some((parent) => isFunction(parent) || parent.type === 'StaticBlock')) return;
    if (isFunction(node)) withFunctions.add(parents.at(-1));
    const inBlock = parents.some((parent) => !/^(Variable|Export\w+)Declaration$/.test(parent.type));
    for (const name of declaredBy(node)) {
      if (!inBlock || parents[0].kind === 'var') names.add(name);
      else withLocals.add(parents.at(-1));
    }
  });
  return [...withLocals].some((statement) => withFunctions.has(statement)) ? 'undefined' : `() => [${[...names]}]`;
}

/**
 * Makes a module call __bddupLoaded before all else. An empty edit marks a class without methods as the project's.
 * @param {import('./splice').Unit} unit
 */
function addLoadingCall({ program, edits }) {
  const first = program.body.find((/** @type {Node} */ statement) => statement.directive === undefined);
  const at = first?.start ?? program.body.at(-1)?.end;
  if (at !== undefined) edits.insert(at, `;__bddupLoaded(${readerOf(program)});`);
  eachNode(program, (node) => node.type === 'ClassBody' && edits.insert(node.start + 1, ''));
}

module.exports = { addLoadingCall };
