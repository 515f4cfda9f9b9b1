package com.example.library;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** Holds a catalogue, members and their loans. */
public class Library {
    private static final AtomicLong LAST_NOTE = new AtomicLong();

    private final Map<String, String> holders = new HashMap<>(); // title to borrower, "" when shelved
    private final Map<String, Integer> members = new HashMap<>(); // name to number of loans
    private final Map<String, String> holds = new HashMap<>(); // ticket to title
    private final Map<Long, String> notes = new HashMap<>();
    private Policy policy = new Daily();
    private int limit = 3;

    public void setLimit(int books) {
        limit = books;
    }

    public void setPolicy(Policy policy) {
        this.policy = policy;
    }

    public void add(String title) {
        holders.put(title, "");
    }

    public void join(String name) {
        members.put(name, 0);
    }

    public int loans(String name) {
        return members.getOrDefault(name, 0);
    }

    public boolean available(String title) {
        return "".equals(holders.get(title));
    }

    /** Lends a book, and returns the number of days that it may be kept. */
    public int borrow(String name, String title) throws Refusal {
        String holder = holders.get(title);
        if (holder == null) {
            throw new Refusal("unknown");
        }
        if (!holder.isEmpty()) {
            throw new Refusal("on loan");
        }
        if (members.getOrDefault(name, 0) >= limit) {
            throw new Refusal("loan limit reached");
        }
        holders.put(title, name);
        members.merge(name, 1, Integer::sum);
        return 21;
    }

    public Receipt takeBack(String title, int daysLate) throws Refusal {
        String holder = holders.getOrDefault(title, "");
        if (holder.isEmpty()) {
            throw new Refusal("not on loan");
        }
        holders.put(title, "");
        members.merge(holder, -1, Integer::sum);
        return new Receipt(title, policy.fine(daysLate), daysLate >= 30);
    }

    /** Reserves a book, and returns a random ticket. */
    public String hold(String title, Instant at) {
        String ticket = at.getEpochSecond() + "-" + UUID.randomUUID();
        holds.put(ticket, title);
        return ticket;
    }

    public String held(String ticket) {
        return holds.get(ticket);
    }

    /** Files a note under a number that is unique in the process. */
    public long note(String text) {
        long id = LAST_NOTE.incrementAndGet();
        notes.put(id, text);
        return id;
    }

    public String readNote(long id) {
        return notes.get(id);
    }

    /** Looks through all shelves at once for available titles with a word. */
    public List<String> search(String word) {
        List<String> found = Collections.synchronizedList(new ArrayList<>());
        List<CompletableFuture<Void>> searches = new ArrayList<>();
        for (String title : holders.keySet()) {
            searches.add(CompletableFuture.runAsync(() -> {
                if (title.contains(word) && available(title)) {
                    found.add(title);
                }
            }));
        }
        searches.forEach(CompletableFuture::join);
        Collections.sort(found);
        return found;
    }
}
