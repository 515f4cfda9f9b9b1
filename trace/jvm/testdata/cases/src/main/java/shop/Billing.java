package shop;

import java.time.Instant;
import java.time.ZoneId;

public class Billing {
    public static String day(long second) { return Instant.ofEpochSecond(second).atZone(ZoneId.of("UTC")).toLocalDate().toString(); }
}
