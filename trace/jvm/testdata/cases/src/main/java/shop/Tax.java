package shop;

public class Tax {
    public static int gross(int net) { return "eu".equals(System.getenv("SHOP_REGION")) ? net + net * 20 / 100 : net + net / 5; }
}
