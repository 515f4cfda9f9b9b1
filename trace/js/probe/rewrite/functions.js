// Names functions, and tells the public ones.
'use strict';

const { isCall, isFunction, lastName } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */
/** @typedef {{type: string, name: string, isPublic: boolean}} Entry Its type is a file, or a class in one. */

/**
 * @param {import('./splice').Unit} unit
 * @returns {(node: Node, parents: Node[]) => Entry}
 */
function functionNamer(unit) {
  const exported = exportedNames(unit);
  return (node, parents) => {
    const file = (unit.place(node)?.file ?? '').replace(/\.\w+$/, '');
    const holder = parents.find((parent) => !isNamingCall(parent));
    const name = node.id?.name ?? boundName(holder);
    const isMember = /^(MethodDefinition|PropertyDefinition|Property|AssignmentExpression)$/.test(holder?.type);
    const inClass = holder?.type.endsWith('Definition');
    const i = inClass ? parents.findIndex((parent) => /^Class(Declaration|Expression)$/.test(parent.type)) : -1;
    const className = i < 0 ? '' : (parents[i].id?.name ?? boundName(parents[i + 1]));
    const isExported = holder?.type === 'ExportDefaultDeclaration' || (exported.has(name) && !parents.some(isFunction));
    return {
      type: className ? `${file}.${className}` : file,
      name: holder?.kind === 'constructor' ? '<init>' : name || 'function',
      isPublic: isExported || (isMember && /^[^#_]/.test(name)),
    };
  };
}

/**
 * esbuild writes __name(f, "f") to keep a name.
 * @param {Node} node
 */
const isNamingCall = (node) => isCall(node) && node.callee.name === '__name';

/** @param {Node} holder */
function boundName(holder) {
  if (holder?.type === 'ExportDefaultDeclaration') return 'default';
  const target = holder?.type === 'VariableDeclarator' ? holder.id : (holder?.key && holder) || holder?.left;
  return target ? lastName(target) : '';
}

/**
 * Returns the words of the statements that export something, as modules or compilers write them.
 * @param {import('./splice').Unit} unit
 */
function exportedNames({ program, edits }) {
  /** @type {Set<string>} */
  const names = new Set();
  for (const statement of program.body) {
    const text = edits.source.slice(statement.start, statement.end);
    const declared = statement.declaration?.declarations ?? (statement.declaration?.id && [statement.declaration]);
    if (declared) {
      for (const { id } of declared) names.add(id.name);
    } else if (/^(export\b|(module\.)?exports\b|_+export\(|Object\.\w+\((module\.)?exports)/.test(text)) {
      for (const word of text.match(/[\p{ID_Continue}$]+/gu) ?? []) names.add(word);
    }
  }
  return names;
}

module.exports = { functionNamer };
