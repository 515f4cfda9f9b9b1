import { setWorldConstructor } from '@cucumber/cucumber';
import { Refusal } from '../../src/library.js';

/** What the steps of one scenario share. */
class Desk {
  library;
  days;
  refusal;
  receipt;

  borrow(name, title) {
    this.#request(() => (this.days = this.library.borrow(name, title)));
  }

  takeBack(title, daysLate) {
    this.#request(() => (this.receipt = this.library.takeBack(title, daysLate)));
  }

  #request(action) {
    try {
      action();
    } catch (error) {
      if (error instanceof Refusal) this.refusal = error;
      else throw error;
    }
  }
}

setWorldConstructor(Desk);
