package com.example.library;

/** Charges by the day after two days of grace. */
public class Daily implements Policy {
    @Override
    public int fine(int daysLate) {
        if (daysLate <= 2) {
            return 0;
        }
        return 25 * daysLate;
    }
}
