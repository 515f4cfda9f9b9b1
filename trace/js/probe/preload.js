// Node loads this first, in every process and thread that the test command starts.
'use strict';

if (process.env.BDDUP_STREAM && process.env.BDDUP_PROJECT && !('__bddup' in globalThis)) {
  require('./record/file').install();
  require('./loader').install();
  if (!process.env.BDDUP_PARENT) require('./children').install();
}
