// The same things in other words, through glue of their own.
import { Given, Then, When } from '@cucumber/cucumber';
import { Library } from '../../src/library.js';

Given('the doors are open', function () {
  this.library = new Library();
});

Given('the catalogue lists {string}', function (book) {
  this.library.add(book);
});

Given('{word} has a library card', function (who) {
  this.library.join(who);
});

When('{string} is checked out by {word}', function (book, who) {
  this.borrow(who, book);
});

When('{string} comes back {int} weeks overdue', function (book, weeks) {
  this.takeBack(book, 7 * weeks);
});

Then('the card of {word} shows {int} loan(s)', function (who, expected) {
  const loans = this.library.loans(who);
  if (loans !== expected) throw new Error(`the card shows ${loans}`);
});

Then('the desk asks for {float} euros', function (euros) {
  if (this.receipt.fineCents !== Math.round(100 * euros)) {
    throw new Error(`the desk asks for ${this.receipt.fineCents} cents`);
  }
});

Given('une bibliothèque ouverte', function () {
  this.library = new Library();
});

Given('le livre {string}', function (titre) {
  this.library.add(titre);
});

Then('{string} est en rayon', function (titre) {
  if (!this.library.available(titre)) throw new Error(`${titre} n'est pas en rayon`);
});
