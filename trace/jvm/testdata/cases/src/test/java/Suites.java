import io.cucumber.core.cli.Main;

/** Runs each folder of features with the glue in the package of its name. */
public class Suites {
    public static void main(String[] suites) {
        int status = 0;
        for (String suite : suites) {
            status |= Main.run("--glue", suite, "features/" + suite);
        }
        System.exit(status);
    }
}
