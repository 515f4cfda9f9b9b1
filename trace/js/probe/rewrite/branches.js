// Adds a probe to each function and branch. It costs one look at a variable, except the first time.
'use strict';

const { functionNamer } = require('./functions');
const { eachInFunctions, isFunction } = require('./syntax');

/** @typedef {import('./syntax').Node} Node */
/**
 * @typedef {object} Block
 * @property {string} at
 * @property {number} outer the index of the block that begins the outermost function around it, or -1
 * @property {import('./functions').Entry} [entry]
 * @property {number} [body] the id of that function, if this block begins it
 */
/** @typedef {{blocks: Block[], outermost: Map<Node, number>}} Probes */

/** @type {Record<string, string>} */
const comparers = { '<': '__bddupLT', '<=': '__bddupLE', '>': '__bddupGT', '>=': '__bddupGE' };

/** @param {number} index */
const hit = (index) => `__bddup${index}===1||(__bddup${index}=1,__bddup().hit(${index}))`;

/** The functions that stand for comparisons, and notice operands on the boundary. */
const comparisons = Object.entries(comparers)
  .map(([operator, name]) => `function ${name}(i, a, b) { if (a === b) __bddup().hit(i); return a ${operator} b; }\n`)
  .join('');

/**
 * Returns what the probes of a file need declared. __bddupForget makes one of them tell of its next hit.
 * @param {number} count
 */
function declarations(count) {
  const indexes = [...Array(count).keys()];
  const cases = indexes.map((i) => `case ${i}: return __bddup${i} = 0;`).join(' ');
  const variables = indexes.map((i) => `var __bddup${i};`).join(' ');
  return `${variables}\nfunction __bddupForget(i) { switch (i) { ${cases} } }\n${comparisons}`;
}

class Branches {
  /** @param {import('./splice').Unit} unit */
  constructor(unit) {
    this.edits = unit.edits;
    this.place = unit.place;
    /** @type {Block[]} */
    this.blocks = [];
    /** @type {Set<string>} */
    this.names = new Set();
    this.outer = -1;
  }

  /**
   * Returns the index of a new block. Each has a name of its own, also where a source map is coarse.
   * @param {Node} node
   * @param {string} [suffix]
   */
  declare(node, suffix = '') {
    const { file, line, column } = this.place(node) ?? { file: '', line: 0, column: 0 };
    let at = '';
    for (let next = column; !at || this.names.has(at); next++) at = `${file}:${line}:${next}${suffix}`;
    this.names.add(at);
    return this.blocks.push({ at, outer: this.outer }) - 1;
  }

  /**
   * @param {Node} node a statement or an expression
   * @param {number} [index]
   */
  atStart(node, index = this.declare(node)) {
    if (node.type === 'BlockStatement') {
      const directive = node.body.findLast((/** @type {Node} */ statement) => statement.directive !== undefined);
      this.edits.insert(directive?.end ?? node.start + 1, `;${hit(index)};`);
    } else if (node.type.endsWith('Statement') || node.type.endsWith('Declaration')) {
      this.edits.wrap(node, `{${hit(index)};`, '}');
    } else {
      this.edits.wrap(node, `(${hit(index)},`, ')');
    }
  }

  /** @param {Node} node an if or a loop */
  atTest(node) {
    const [taken, passed] = [this.declare(node.consequent ?? node.body), this.declare(node.alternate ?? node)];
    this.edits.wrap(node.test, '(', `)?(${hit(taken)},true):(${hit(passed)},false)`);
  }

  /** @param {Node} node */
  atBoundary(node) {
    const index = this.declare(node, '=');
    const [left, right] = [node.left, node.right].map((side) => side.name ?? (/^\d/.test(side.raw) && side.raw));
    if (left && right) { // reading these twice does no harm, and is faster than a call
      this.edits.wrap(node.right, `(${left}===${right}&&(${hit(index)}),`, ')');
      return;
    }
    const start = this.edits.nextToken(node.left.end);
    this.edits.wrap(node, `${comparers[node.operator]}(${index},`, ')');
    this.edits.replace({ start, end: start + node.operator.length }, ',');
  }

  /** @param {Node} node */
  visit(node) {
    if (/^(If|While|DoWhile|For)Statement$/.test(node.type) && node.test) {
      this.atTest(node);
    } else if (/^(For(In|Of)Statement|CatchClause)$/.test(node.type)) {
      this.atStart(node.body);
    } else if (node.type === 'ConditionalExpression') {
      this.atStart(node.consequent);
      this.atStart(node.alternate);
    } else if (node.type === 'SwitchCase' && node.consequent.length > 0) {
      this.edits.insert(node.consequent[0].start, `${hit(this.declare(node))};`);
    } else if (isShortCircuit(node)) {
      this.atStart(node.right);
    }
  }
}

/**
 * A function that is assigned gets its name from that, unless it is wrapped.
 * @param {Node} node
 */
function isShortCircuit(node) {
  const assigns = /^(\?\?|&&|\|\|)=$/.test(node.operator) && !/Function|Class/.test(node.right.type);
  return assigns || node.type === 'LogicalExpression';
}

/**
 * @param {import('./splice').Unit} unit
 * @param {boolean} withBoundaries
 * @returns {Probes}
 */
function addBranches(unit, withBoundaries) {
  const branches = new Branches(unit);
  const entryOf = functionNamer(unit);
  /** @type {Probes['outermost']} */
  const outermost = new Map();
  eachInFunctions(unit.program, (node, parents) => {
    if (!unit.place(node)) return;
    branches.outer = outermost.get(parents.find((parent) => outermost.has(parent))) ?? -1;
    if (isFunction(node)) {
      if (branches.outer < 0) outermost.set(node, (branches.outer = branches.blocks.length));
      const index = branches.declare(node);
      branches.blocks[index].entry = entryOf(node, parents);
      branches.atStart(node.body, index);
    } else if (node.type !== 'BinaryExpression') {
      branches.visit(node);
    } else if (withBoundaries && comparers[node.operator] && parents[0].type !== 'ForStatement') {
      branches.atBoundary(node);
    }
  });
  return { blocks: branches.blocks, outermost };
}

module.exports = { addBranches, declarations };
