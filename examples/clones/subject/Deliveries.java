import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Loads vans and plans their rounds. */
final class Deliveries {
    record Parcel(String address, double east, double north, int grams) {}

    static final class Van {
        private final List<Parcel> load = new ArrayList<>();
        private int room;

        Van(int capacity) {
            room = capacity;
        }

        boolean take(Parcel parcel) {
            if (parcel.grams() > room) {
                return false;
            }
            room -= parcel.grams();
            return load.add(parcel);
        }
    }

    private final Set<LocalDate> holidays;

    Deliveries(Set<LocalDate> holidays) {
        this.holidays = Set.copyOf(holidays);
    }

    LocalDate promise(LocalDate ordered, int workingDays) {
        LocalDate day = ordered;
        int remaining = workingDays;
        do {
            day = day.plusDays(1);
            if (day.getDayOfWeek() != DayOfWeek.SUNDAY && !holidays.contains(day)) {
                remaining--;
            }
        } while (remaining > 0);
        return day;
    }

    /** Puts each parcel, heaviest first, in the first van with room. */
    static List<Van> load(List<Parcel> parcels, int capacity) {
        List<Parcel> heaviestFirst = new ArrayList<>(parcels);
        heaviestFirst.sort(Comparator.comparingInt(Parcel::grams).reversed());
        List<Van> vans = new ArrayList<>();
        for (Parcel parcel : heaviestFirst) {
            boolean placed = false;
            for (int v = 0; v < vans.size() && !placed; v++) {
                placed = vans.get(v).take(parcel);
            }
            if (!placed) {
                Van extra = new Van(capacity);
                if (!extra.take(parcel)) {
                    throw new IllegalArgumentException("too heavy: " + parcel.address());
                }
                vans.add(extra);
            }
        }
        return vans;
    }

    /** Always drives to the nearest address that is left. */
    static List<String> round(Van van) {
        List<Parcel> aboard = new ArrayList<>(van.load);
        List<String> stops = new ArrayList<>();
        double east = 0;
        double north = 0;
        while (!aboard.isEmpty()) {
            int nearest = 0;
            double shortest = Double.MAX_VALUE;
            for (int p = 0; p < aboard.size(); p++) {
                double way = Math.hypot(aboard.get(p).east() - east, aboard.get(p).north() - north);
                if (way < shortest) {
                    shortest = way;
                    nearest = p;
                }
            }
            Parcel dropped = aboard.remove(nearest);
            east = dropped.east();
            north = dropped.north();
            stops.add(String.format("%s (%.1f km)", dropped.address(), shortest));
        }
        return stops;
    }

    static int[] openingMinutes(String hours) {
        String[] ends = hours.split("-");
        int[] minutes = new int[2];
        try {
            for (int end = 0; end < 2; end++) {
                String[] parts = ends[end].trim().split(":");
                minutes[end] = Integer.parseInt(parts[0]) * 60 + Integer.parseInt(parts[1]);
            }
        } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
            throw new IllegalArgumentException("write hours as 9:00-17:30, not " + hours, e);
        }
        if (minutes[1] <= minutes[0]) {
            minutes[1] += 24 * 60;
        }
        return minutes;
    }
}
