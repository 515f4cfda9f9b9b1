function start() {
  return 'started';
}

module.exports = start();
