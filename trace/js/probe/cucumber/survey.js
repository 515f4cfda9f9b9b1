// Lists the step definitions that cucumber-js has loaded, and has its own matchers say what each serves.
'use strict';

const { readFileSync } = require('node:fs');
const path = require('node:path');
const settings = require('../settings');
const stream = require('../stream');
const { wrap } = require('../wrap');
const { keysOf } = require('./handlers');
const { originOf } = require('./origins');

/**
 * Answers once the glue is loaded, and ends the process before any hook runs.
 * @param {any} builder
 */
function survey(builder) {
  wrap(builder, 'finalize', function (finalize, ...args) {
    const library = finalize.apply(this, args);
    /** @type {string[]} */
    const texts = JSON.parse(readFileSync(settings.survey, 'utf8'));
    /** @type {any[]} */
    const loaded = library.stepDefinitions;
    const keys = keysOf(loaded.map((definition) => definition.unwrappedCode ?? definition.code));
    const definitions = loaded.map((definition, i) => {
      // Some versions take a URL for a path.
      const file = path.resolve(this.cwd, definition.uri.replace(/^.*file:\/+/, '/').replace(/\?.*/, ''));
      return {
        ...originOf(file, definition.line, definition.pattern),
        pattern: definition.pattern.source ?? definition.pattern,
        matches: texts.filter((text) => definition.matchesStepName(text)), ...keys[i],
      };
    });
    for (const { name, expression } of library.undefinedParameterTypes) {
      stream.send({ ev: 'warning', text: `${expression}: the parameter type {${name}} is not defined` });
    }
    stream.send({ ev: 'definitions', definitions });
    stream.flush();
    process.exit(0);
  });
}

module.exports = { survey };
