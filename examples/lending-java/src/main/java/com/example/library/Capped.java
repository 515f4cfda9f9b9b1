package com.example.library;

/** Charges by the day, but never more than 500. */
public class Capped extends Daily {
    @Override
    public int fine(int daysLate) {
        return Math.min(super.fine(daysLate), 500);
    }
}
