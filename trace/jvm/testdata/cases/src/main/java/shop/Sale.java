package shop;

public class Sale {
    public interface Tender { int cents(); }
    public record Card(int cents) implements Tender {}
    public record Cash(int cents) implements Tender {}

    public static Tender byCard(int cents) { return new Card(cents); }
}
