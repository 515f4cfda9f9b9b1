package com.example.library;

/** Confirms a return. */
public record Receipt(String title, int fineCents, boolean suspended) {}
