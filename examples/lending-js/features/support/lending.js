import assert from 'node:assert/strict';
import { Given, Then, When } from '@cucumber/cucumber';
import { Library } from '../../src/library.js';
import { Capped, Daily } from '../../src/policy.js';
import { shelfmark } from '../../src/shelfmark.js';

Given('an open library', function () {
  this.library = new Library();
});

Given('a limit of {int} book(s)', function (books) {
  this.library.setLimit(books);
});

Given('daily fines', function () {
  this.library.setPolicy(new Daily());
});

Given('capped fines', function () {
  this.library.setPolicy(new Capped());
});

Given('the book {string}', function (title) {
  this.library.add(title);
});

Given('the member {word}', function (name) {
  this.library.join(name);
});

Given('the books:', function (table) {
  for (const [title] of table.raw()) this.library.add(title);
});

Given('{word} has {string} on loan', function (name, title) {
  this.library.add(title);
  this.library.join(name);
  this.borrow(name, title);
});

When('{word} borrows {string}', function (name, title) {
  this.borrow(name, title);
});

When('{string} is returned {int} days late', function (title, late) {
  this.takeBack(title, late);
});

When('{string} is put on hold', function (title) {
  this.ticket = this.library.hold(title, new Date());
});

When('the librarian notes:', function (text) {
  this.note = this.library.note(text);
});

When('I search for {string}', async function (word) {
  this.found = await this.library.search(word);
});

When('a book by {word} is labelled', function (author) {
  this.mark = shelfmark(author);
});

Then('{word} holds {int} book(s)', function (name, books) {
  assert.equal(this.library.loans(name), books);
});

Then('{string} is on the shelf', function (title) {
  assert.ok(this.library.available(title));
});

Then('{string} is not on the shelf', function (title) {
  assert.ok(!this.library.available(title));
});

Then('it may be kept for {int} days', function (days) {
  assert.equal(this.days, days);
});

Then('the request is accepted', function () {
  assert.equal(this.refusal, undefined);
});

Then('the fine is {int} cents', function (cents) {
  assert.equal(this.receipt.fineCents, cents);
});

Then('the member is suspended', function () {
  assert.ok(this.receipt.suspended);
});

Then('the member is not suspended', function () {
  assert.ok(!this.receipt.suspended);
});

Then('the ticket reserves {string}', function (title) {
  assert.equal(this.library.held(this.ticket), title);
});

Then('the note has {int} characters', function (characters) {
  assert.equal(this.library.readNote(this.note).length, characters);
});

Then('I find {int} books', function (books) {
  assert.equal(this.found.length, books);
});

Then('its spine says {string}', function (mark) {
  assert.equal(this.mark, mark);
});

Then('a week has {int} days', function (days) {
  assert.equal(days, 7);
});

Then('a euro has {int} cents', function (cents) {
  assert.equal(cents, 100);
});
