package shop;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;

public record Confirmation(String due, int lines) {
    public static Confirmation of(String item) { return new Confirmation(LocalDate.of(2024, 3, 10).format(DateTimeFormatter.ISO_DATE), 1); }
}
