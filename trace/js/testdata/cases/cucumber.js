module.exports = {
  default: { paths: ['features/*.feature'], retry: 1, retryTagFilter: '@flaky' },
  metric: { paths: ['features/metric'], worldParameters: { unit: 'kg' } },
  imperial: { paths: ['features/imperial'], worldParameters: { unit: 'lb' } },
  formatted: { paths: ['features/formatted'], format: ['./features/formatter.js'] },
};
