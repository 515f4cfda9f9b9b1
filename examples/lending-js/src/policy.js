/** Charges by the day, in cents, after two days of grace. */
export class Daily {
  fine(daysLate) {
    if (daysLate <= 2) return 0;
    return 25 * daysLate;
  }
}

/** Is Daily, but never charges more than 500. */
export class Capped extends Daily {
  fine(daysLate) {
    return Math.min(super.fine(daysLate), 500);
  }
}
