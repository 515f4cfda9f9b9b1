package shop;

public class Loyalty {
    public static int points(int cents) { return cents / 100; }
}
