package shop;

public class Vouchers {
    public static String clean(String typed) { return typed.strip(); }
}
