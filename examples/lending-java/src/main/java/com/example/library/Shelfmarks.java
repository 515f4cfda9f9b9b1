package com.example.library;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the labels on spines. */
public final class Shelfmarks {
    private static final Map<String, String> MARKS = new ConcurrentHashMap<>();

    private Shelfmarks() {}

    public static String of(String author) {
        return MARKS.computeIfAbsent(author, Shelfmarks::abbreviate);
    }

    private static String abbreviate(String author) {
        return author.substring(0, Math.min(3, author.length())).toUpperCase(Locale.ROOT);
    }
}
