import io.cucumber.core.cli.Main;
import java.util.ArrayList;
import java.util.List;

/** Runs each folder of features with the glue in the package of its name. */
public class Suites {
    public static void main(String[] suites) {
        int status = 0;
        for (String suite : suites) {
            if (suite.equals("listeners")) {
                status |= listeners.Listeners.run();
                continue;
            }
            String factory = suite.equals("spring") ? "spring.SpringFactory" : "picocontainer.PicoFactory";
            List<String> options = new ArrayList<>(List.of("--object-factory", "io.cucumber." + factory));
            if (suite.equals("plugins")) {
                options.addAll(List.of("--plugin", "plugins.Listener"));
            }
            options.addAll(List.of("--glue", suite, "features/" + suite));
            status |= Main.run(options.toArray(new String[0]));
        }
        System.exit(status);
    }
}
