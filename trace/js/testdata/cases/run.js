// Runs each profile, in one process.
const { loadConfiguration, loadSupport, runCucumber } = require('@cucumber/cucumber/api');

async function main() {
  const support = await loadSupport({ sources: { paths: [] }, support: { requirePaths: ['features/support/*.js'] } });
  for (const profile of Object.keys(require('./cucumber'))) {
    const { runConfiguration } = await loadConfiguration({ profiles: [profile] });
    const { success } = await runCucumber({ ...runConfiguration, support });
    if (!success) process.exitCode = 1;
  }
}

main();
