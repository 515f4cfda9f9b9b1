package desk;

public class Limits {
    public static final int MOST = 10;
    public static final String PREFIX = "p";
    public static final boolean STRICT = false;
    public static int current = 1;
}
