// Puts all mutants of a file into it, each behind a switch of mutants/switches.js.
'use strict';

const { eachNode, isCall, isFunction, lastName } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */

/** @type {Record<string, string>} */
const others = { '<': '<=', '<=': '<', '>': '>=', '>=': '>', '+': '-', '-': '+', '*': '/', '/': '*', '%': '*' };
/** This is how compilers spell ?. and ?? for old engines. */
const loweredChain = /[=!]== ?null ?(\|\||&&) ?[\w$]+ ?[=!]== ?void 0/;

class Mutants {
  /** @param {import('./splice').Unit} unit */
  constructor({ edits, place }) {
    this.edits = edits;
    this.place = place;
    /** @type {string[]} */
    this.names = [];
  }

  /** @param {{start: number, end: number}} range */
  text({ start, end }) {
    return this.edits.source.slice(start, end);
  }

  /**
   * Returns the number of a new mutant.
   * @param {Node} node
   * @param {string} kind
   * @param {string} after
   */
  declare(node, kind, after) {
    const before = brief(this.text(node));
    const mutant = { n: this.names.length, ...this.place(node), kind, before, after: brief(after) };
    return this.names.push(JSON.stringify(mutant)) - 1;
  }

  /**
   * Passes the value of an expression through a switch.
   * @param {Node} node
   * @param {string} method
   * @param {number} index
   */
  pass(node, method, index) {
    this.edits.wrap(node, `__bddup().${method}(${index},(`, '))');
  }

  /**
   * @param {Node} test
   * @param {boolean[]} values
   */
  force(test, values) {
    if (test.type === 'Literal' || loweredChain.test(this.text(test))) return;
    for (const value of values) {
      this.pass(test, value ? 'holds' : 'fails', this.declare(test, 'condition', String(value)));
    }
    if (test.type !== 'LogicalExpression' || test.operator === '??') return;
    for (const side of [test.left, test.right]) this.force(side, [test.operator === '&&']);
  }

  /** @param {Node} node */
  changeOperator(node) {
    const start = this.edits.nextToken(node.left.end);
    const end = start + node.operator.length;
    const other = others[node.operator];
    const after = this.text({ start: node.start, end: start }) + other + this.text({ start: end, end: node.end });
    const index = this.declare(node, /[<>]/.test(other) ? 'boundary' : 'arithmetic', after);
    this.edits.wrap(node, `__bddup().operate(${index},'${node.operator}','${other}',`, ')');
    this.edits.replace({ start, end }, ',');
  }

  /** @param {Node} node */
  changeConstant(node) {
    const { value } = node;
    const after = typeof value === 'string' ? '""' : String(typeof value === 'number' ? value + 1 : !value);
    this.edits.wrap(node, `__bddup().choose(${this.declare(node, 'constant', after)},${after},`, ')');
  }

  /**
   * @param {Node} node
   * @param {Node[]} parents
   */
  visit(node, parents) {
    if (node.test && node.type !== 'SwitchCase') {
      this.force(node.test, /^(If|Conditional)/.test(node.type) ? [true, false] : [false]);
    } else if (node.type === 'BinaryExpression' && others[node.operator] && ![node.left, node.right].some(isText)) {
      this.changeOperator(node);
    } else if (isConstant(node, parents)) {
      this.changeConstant(node);
    } else if (acts(node) && parents.some(isFunction)) {
      this.edits.wrap(node, `{if(!__bddup().isOn(${this.declare(node, 'statement', '')}))`, '}');
    } else if (/^(\+|-)=$/.test(node.operator) && !isText(node.right)) {
      const after = this.text(node).replace(node.operator, `${others[node.operator[0]]}=`);
      this.pass(node.right, 'negate', this.declare(node, 'arithmetic', after));
    }
    const result = node.type === 'ReturnStatement' ? node.argument : node.expression === true && node.body;
    if (result && !/Literal$|^(Object|New|This|Function|Arrow|Class)/.test(result.type)) {
      this.pass(result, 'spoil', this.declare(result, 'result', 'another value'));
    }
  }
}

/** @param {string} text */
function brief(text) {
  const line = text.replace(/\(0, ?\w+\.(\w+)\)/g, '$1').replace(/\s+/g, ' ').replace(/;$/, '');
  return (line.length > 60 ? `${line.slice(0, 59)}…` : line).replace(/\p{Surrogate}/gu, '');
}

/** @param {Node} node */
const isText = (node) => node.type === 'TemplateLiteral' || typeof node.value === 'string';

/** @param {Node} statement */
function acts({ type, expression }) {
  if (type !== 'ExpressionStatement') return type === 'ThrowStatement';
  if (isCall(expression)) return expression.callee.type !== 'Super';
  return /^(Assignment|Update|Await|Yield|Chain)Expression$/.test(expression.type) || expression.operator === 'delete';
}

/**
 * Texts count only in functions. Elsewhere they mostly name modules and members.
 * @param {Node} node
 * @param {Node[]} parents
 */
function isConstant(node, parents) {
  const [parent] = parents;
  if (node.type !== 'Literal' || parent.operator === 'void' || /^(Sequence|Member|ExpressionSt)/.test(parent.type)) {
    return false;
  }
  if (typeof node.value !== 'string') return typeof node.value === 'number' || typeof node.value === 'boolean';
  const isMessage = parents.some((p) => p.type === 'ThrowStatement' || /Error$/.test(p.callee?.name ?? ''));
  return node.value !== '' && !isMessage && parent.type !== 'ImportExpression' && parents.some(isFunction);
}

/**
 * Reports whether a node loads modules, logs, or is a compiler's own.
 * @param {Node} node
 */
function isPlumbing(node) {
  const { callee } = node.type === 'ExpressionStatement' ? node.expression : node;
  if (!callee) return false;
  const definesExport = lastName(callee) === 'defineProperty' && callee.object?.name === 'Object';
  const isHelper = /^(require$|_+(decorate|export|metadata|param))/.test(lastName(callee));
  return definesExport || isHelper || callee.object?.name === 'console';
}

/**
 * Returns the names of the mutants.
 * @param {import('./splice').Unit} unit
 */
function addMutants(unit) {
  const mutants = new Mutants(unit);
  eachNode(unit.program, (node, parents) => {
    const isName = parents[0]?.callee?.name === '__name' && node.type === 'Literal';
    if (unit.place(node) && !isName && !isPlumbing(node) && !parents.some(isPlumbing)) mutants.visit(node, parents);
  });
  return mutants.names;
}

module.exports = { addMutants };
