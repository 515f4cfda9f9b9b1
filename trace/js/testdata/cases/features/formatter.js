// A formatter that tells glue which scenario is running, which no hook then needs to read.
const { SummaryFormatter } = require('@cucumber/cucumber');

module.exports = class extends SummaryFormatter {
  constructor(options) {
    super(options);
    options.eventBroadcaster.on('envelope', ({ testCaseStarted }) => {
      if (!testCaseStarted) return;
      globalThis.runningTitle = this.eventDataCollector.getTestCaseAttempt(testCaseStarted.id).pickle.name;
    });
  }
};
