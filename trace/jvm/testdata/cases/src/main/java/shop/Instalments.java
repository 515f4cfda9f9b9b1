package shop;

import java.util.List;

public class Instalments {
    public static List<Integer> of(int cents) { return List.of(cents / 2, cents - cents / 2); }
}
