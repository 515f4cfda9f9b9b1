'use strict';

const crypto = require('node:crypto');

const { stringify } = JSON;

/** @type {(data: string | Buffer) => string} */
const sha256 = crypto.hash
  ? (data) => crypto.hash('sha256', data)
  : (data) => crypto.createHash('sha256').update(data).digest('hex');

/** @param {...unknown} parts plain data */
const digest = (...parts) => sha256(stringify(parts)).slice(0, 24);

module.exports = { digest, sha256 };
