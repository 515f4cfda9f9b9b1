import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Small algorithms on numbers. */
final class Numbers {
    private Numbers() {}

    static String histogram(double[] samples, int bins) {
        if (samples.length == 0) {
            return "";
        }
        double low = Arrays.stream(samples).min().orElse(0);
        double high = Arrays.stream(samples).max().orElse(0);
        double step = Math.max((high - low) / bins, 1e-9);
        int[] counts = new int[bins];
        for (double sample : samples) {
            counts[Math.min(bins - 1, (int) ((sample - low) / step))]++;
        }
        StringBuilder chart = new StringBuilder();
        for (int bin = 0; bin < bins; bin++) {
            chart.append(String.format("%10.2f ", low + bin * step));
            chart.append("#".repeat(counts[bin]));
            chart.append(System.lineSeparator());
        }
        return chart.toString();
    }

    static double[] solve(double[][] matrix) {
        int size = matrix.length;
        for (int column = 0; column < size; column++) {
            int best = column;
            for (int r = column + 1; r < size; r++) {
                if (Math.abs(matrix[r][column]) > Math.abs(matrix[best][column])) {
                    best = r;
                }
            }
            double[] pivot = matrix[best];
            double lead = matrix[best][column];
            if (Math.abs(lead) < 1e-12) {
                throw new ArithmeticException("the matrix is singular");
            }
            matrix[best] = matrix[column];
            matrix[column] = pivot;
            for (int r = 0; r < size; r++) {
                if (r == column) {
                    continue;
                }
                double factor = matrix[r][column] / lead;
                for (int c = column; c <= size; c++) {
                    matrix[r][c] -= factor * pivot[c];
                }
            }
        }
        double[] answer = new double[size];
        Arrays.setAll(answer, n -> matrix[n][size] / matrix[n][n]);
        return answer;
    }

    static String factorise(long number) {
        if (number < 2) {
            throw new IllegalArgumentException("no prime divides " + number);
        }
        List<String> terms = new ArrayList<>();
        long rest = number;
        for (long prime = 2; prime * prime <= rest; prime++) {
            int power = 0;
            while (rest % prime == 0) {
                rest /= prime;
                power++;
            }
            if (power > 0) {
                terms.add(power == 1 ? Long.toString(prime) : prime + "^" + power);
            }
        }
        if (rest > 1) {
            terms.add(Long.toString(rest));
        }
        return String.join(" * ", terms);
    }

    static List<String> repayments(long cents, double yearlyRate, int months) {
        List<String> plan = new ArrayList<>();
        double rate = yearlyRate / 12;
        double level = rate == 0 ? 1.0 / months : rate / (1 - Math.pow(1 + rate, -months));
        long payment = Math.round(cents * level);
        long owed = cents;
        for (int month = 1; month <= months; month++) {
            long interest = Math.round(owed * rate);
            long principal = Math.min(owed, payment - interest);
            if (month == months) {
                /* Rounding leaves a few cents over. */
                principal = owed;
            }
            owed -= principal;
            plan.add(String.format("%3d %9d %9d", month, interest, principal));
        }
        return plan;
    }
}
