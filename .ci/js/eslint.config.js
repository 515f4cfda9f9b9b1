// scripts/lint-js runs this from the top of the repository.
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['**/target/', 'trace/js/testdata/syntax/'] }, // that file is awkward on purpose
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      complexity: ['error', 20],
      eqeqeq: 'error',
      'max-len': ['error', 120],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['trace/js/**/*.js', 'editors/**/*.js', 'packaging/**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['trace/js/testdata/web/features/**'], languageOptions: { globals: { document: 'readonly' } } },
];
