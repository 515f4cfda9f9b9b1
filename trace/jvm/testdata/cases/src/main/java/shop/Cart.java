package shop;

public class Cart {
    private int net;

    public Cart(int net) { this.net = net; }

    public int total() { return net + 300; }
}
