import java.util.ArrayList;
import java.util.List;

class Tally {
    interface Sized {
        default int size() {
            return 0;
        }
    }

    enum Unit { GRAM, OUNCE }

    private final int size;

    Tally(int size) {
        super();
        this.size = size;
    }

    @Deprecated
    int count(String text, int limit) {
        int total = 0;
        List<List<String>> seen = new ArrayList<>();
        String usage = """
            two
            lines""";

        /* Count the letters. */
        for (int i = 0, j = 1; i < limit; i++, j += 2) {
            if (text.charAt(i) == ' ')
                continue;
            total += (text.charAt(i) & 0x1f) * j - -limit; // signs that must not fuse
            seen.add(List.of(text, usage));
        }
        while (total > 100 && limit > 0) {
            System.out.println("over by " + (total - 100));
            total >>= 1;
        }
        int bonus = switch (total % 3) {
            case 0 -> 1_000;
            default -> size;
        };
        seen.forEach(words -> System.out.println(words));
        return total + bonus;
    }

    static double weigh(double scale, double... weights) {
        double sum = 0.5;
        StringBuilder log = new StringBuilder("weights");
        outer:
        for (double weight : weights) {
            try {
                sum += weight * scale;
                log.append(weight);
            } catch (ArithmeticException e) {
                continue outer;
            }
        }
        System.out.println(log);
        return sum;
    }
}
