package shop;

public class Invoices {
    public static String json(int cents) { return "{\"total\":" + cents + ",\"lines\":[\"tea\"]}"; }
}
