package shop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public class Offers {
    public static int cheapest(List<Integer> cents) {
        List<Integer> sorted = new ArrayList<>(cents);
        Collections.sort(sorted);
        return sorted.get(0);
    }
}
