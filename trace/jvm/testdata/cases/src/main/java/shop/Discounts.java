package shop;

public class Discounts {
    public static Number tenPercentOff(int cents) { return Math.floor(cents * 0.9); }
}
