package com.example.library;

/** Says why a loan or a return was refused. */
public class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
        super(reason);
    }
}
