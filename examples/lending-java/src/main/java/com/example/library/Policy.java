package com.example.library;

/** Prices a late return, in cents. */
public interface Policy {
    int fine(int daysLate);
}
