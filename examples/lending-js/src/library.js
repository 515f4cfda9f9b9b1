import { randomUUID } from 'node:crypto';
import { Daily } from './policy.js';

/** Says why a loan or a return is refused. */
export class Refusal extends Error {}

let lastNote = 0;

/** Lends books to members, and fines late returns. */
export class Library {
  #policy;
  #limit;
  #holders = new Map(); // title to borrower, '' when shelved
  #members = new Map(); // name to number of loans
  #holds = new Map(); // ticket to title
  #notes = new Map();

  constructor() {
    this.#policy = new Daily();
    this.#limit = 3;
  }

  setLimit(books) {
    this.#limit = books;
  }

  setPolicy(policy) {
    this.#policy = policy;
  }

  add(title) {
    this.#holders.set(title, '');
  }

  join(name) {
    this.#members.set(name, 0);
  }

  loans(name) {
    return this.#members.get(name);
  }

  available(title) {
    return this.#holders.get(title) === '';
  }

  /** Lends a book, and returns the number of days that it may be kept. */
  borrow(name, title) {
    if (!this.#holders.has(title)) throw new Refusal('unknown');
    if (this.#holders.get(title) !== '') throw new Refusal('on loan');
    if (this.#members.get(name) >= this.#limit) throw new Refusal('loan limit reached');
    this.#holders.set(title, name);
    this.#members.set(name, this.#members.get(name) + 1);
    return 21;
  }

  /** Takes a book back, and returns a receipt. */
  takeBack(title, daysLate) {
    const holder = this.#holders.get(title);
    if (!holder) throw new Refusal('not on loan');
    this.#holders.set(title, '');
    this.#members.set(holder, this.#members.get(holder) - 1);
    const receipt = { title, fineCents: this.#policy.fine(daysLate), suspended: false };
    if (daysLate >= 30) receipt.suspended = true;
    return receipt;
  }

  /** Reserves a book, and returns a random ticket. */
  hold(title, at) {
    const ticket = at.toISOString().slice(0, 10) + randomUUID();
    this.#holds.set(ticket, title);
    return ticket;
  }

  held(ticket) {
    return this.#holds.get(ticket);
  }

  /** Files a librarian's note under a number that is unique in the process. */
  note(text) {
    this.#notes.set(++lastNote, text);
    return lastNote;
  }

  readNote(id) {
    return this.#notes.get(id);
  }

  /** Looks through all shelves at once for available titles with a word. */
  async search(word) {
    const found = [];
    await Promise.all([...this.#holders.keys()].map(async (title) => {
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 3));
      if (title.includes(word) && this.available(title)) found.push(title);
    }));
    return found.sort();
  }
}
