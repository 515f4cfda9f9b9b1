package shop;

import java.util.List;
import java.util.stream.Collectors;

public class Catalogue {
    public static List<String> search(String word) { return List.of("tea", "teapot", "jam").stream().filter(word::equals).collect(Collectors.toList()); }
}
