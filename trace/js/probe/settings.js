// What bddup tells the probe. It is read once, since glue may change the environment.
'use strict';

const env = process.env;

/** @param {string | undefined} source */
const pattern = (source) => (source ? new RegExp(source) : undefined);

module.exports = {
  stream: env.BDDUP_STREAM ?? '',
  plan: env.BDDUP_PLAN ?? '',
  /** A file of step texts, if the glue is only to be loaded and matched against them. */
  survey: env.BDDUP_SURVEY ?? '',
  parent: env.BDDUP_PARENT ?? '',
  showsValues: Boolean(env.BDDUP_VALUES),
  wantsReplay: Boolean(env.BDDUP_KEEP),
  /** Files are named from the project's folder. All code below the root gets probes. */
  project: env.BDDUP_PROJECT ?? '',
  root: env.BDDUP_ROOT ?? '',
  api: pattern(env.BDDUP_API),
  glue: pattern(env.BDDUP_GLUE),
  /** Matches the files outside the root, or in node_modules, that get probes too. */
  outside: pattern(env.BDDUP_OUTSIDE),
  /** The folder that keeps rewritten files. */
  rewritten: env.BDDUP_REWRITTEN ?? '',
  hasMutants: Boolean(env.BDDUP_MUTANTS),
  mutant: env.BDDUP_MUTANT ?? '',
  reached: env.BDDUP_REACHED ?? '',
  jobs: env.BDDUP_JOBS ?? '',
};
