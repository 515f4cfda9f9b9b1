package shop;

public class Returns {
    public static double rate(int returned, int sold) { return (double) returned / Math.max(1, sold); }
}
