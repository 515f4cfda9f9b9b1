package shop;

import java.util.Arrays;

public class Ratings {
    private final int[] stars;

    public Ratings(int a, int b, int c) { stars = new int[] {a, b, c}; }

    public int latest() { return stars[stars.length - 1]; }

    public int median() { return Arrays.stream(stars).sorted().toArray()[stars.length / 2]; }
}
