package shop;

public class Ledger {
    private final java.util.concurrent.BlockingQueue<String> entries = new java.util.concurrent.LinkedBlockingQueue<>();

    public void book(String entry) throws InterruptedException { entries.add(entry); }

    public int size() { return entries.size(); }
}
