package shop;

import java.util.stream.Collectors;

public class PickList {
    public static String print(String order) { return order.lines().sorted().collect(Collectors.joining("\n", "", "\n")); }
}
