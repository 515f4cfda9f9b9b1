package shop;

public record Shipment(String status, String courier) {
    public static Shipment ship() { return new Shipment("shipped", "DHL"); }
}
