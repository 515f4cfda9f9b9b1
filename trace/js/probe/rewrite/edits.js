// Splices text into source code. Lines stay where they are, and each edit can be taken out again.
'use strict';

/** @typedef {{start: number, end: number}} Range */
/** @typedef {{at: number, end: number, text: string, rank: number[]}} Edit Rank orders the edits at one place. */

class Edits {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
    /** @type {Edit[]} */
    this.list = [];
  }

  /**
   * Of two wraps around the same range, the earlier is the outer.
   * @param {Range} range
   * @param {string} before
   * @param {string} after
   */
  wrap({ start, end }, before, after) {
    const serial = this.list.length;
    if (start === end) return this.insert(start, before + after);
    this.list.push({ at: start, end: start, text: before, rank: [2, start - end, serial] });
    this.list.push({ at: end, end, text: after, rank: [0, end - start, -serial] });
  }

  /**
   * @param {number} at
   * @param {string} text
   */
  insert(at, text) {
    this.list.push({ at, end: at, text, rank: [1, 0, this.list.length] });
  }

  /**
   * @param {Range} range
   * @param {string} text
   */
  replace({ start, end }, text) {
    this.list.push({ at: start, end, text, rank: [3, 0, 0] });
  }

  /**
   * Returns where the next token starts, apart from closing parentheses.
   * @param {number} from
   */
  nextToken(from) {
    const skipped = /(?:[\s)]|\/\*[^]*?\*\/|\/\/.*)*/y;
    skipped.lastIndex = from;
    skipped.test(this.source);
    return skipped.lastIndex;
  }

  apply() {
    this.list.sort((a, b) => a.at - b.at || a.rank[0] - b.rank[0] || a.rank[1] - b.rank[1] || a.rank[2] - b.rank[2]);
    let result = '';
    let done = 0;
    for (const { at, end, text } of this.list) {
      const replaced = Buffer.from(this.source.slice(at, end)).toString('hex');
      result += `${this.source.slice(done, at)} /*<bddup${replaced}*/${text}/*>*/`;
      done = end;
    }
    return result + this.source.slice(done);
  }
}

/**
 * Takes the edits out of a function's text, which may end within one.
 * @param {string} text
 */
function undo(text) {
  return text.replace(/ \/\*<bddup(\w*)\*\/[^]*?(?:\/\*>\*\/|$)/g, (_, hex) => Buffer.from(hex, 'hex').toString());
}

module.exports = { Edits, undo };
