package shop;

import java.util.List;
import java.util.stream.Collectors;

public class Aisles {
    public static List<String> route(String first, String second) { return List.of(first, second).stream().sorted().collect(Collectors.toList()); }
}
