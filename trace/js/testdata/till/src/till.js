const FREE_FROM = 50;

class Till {
  constructor() {
    this.sum = 0;
  }

  add(price) {
    this.sum += price;
  }

  total() {
    if (this.sum >= FREE_FROM) {
      return this.sum;
    }
    return this.sum + 5;
  }
}

module.exports = { Till };
