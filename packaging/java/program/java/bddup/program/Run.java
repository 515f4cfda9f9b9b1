package bddup.program;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of bddup, on behalf of a build. */
public final class Run {
    private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]++|'[^']*'|\"[^\"]*\")++");
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

    private final List<String> buildTool = new ArrayList<>();

    /** Takes the script that has started this build, and the ending that it has on Windows. */
    public Run(File script, String windowsEnding) {
        buildTool.add(script + (Program.WINDOWS ? windowsEnding : ""));
    }

    /** Tells whether bddup has started this build. It must then not start bddup again. */
    public static boolean isNested() {
        return System.getenv("BDDUP_STREAM") != null || System.getenv("BDDUP_BUILD_TOOL") != null;
    }

    /** Adds options for the build with which bddup runs the suite. */
    public void pass(String... options) {
        buildTool.addAll(Arrays.asList(options));
    }

    /** Runs bddup in a project, and returns false if a finding gates. It throws if there is no verdict. */
    public boolean passes(File project, File cache, String arguments) throws IOException {
        if (buildTool.stream().anyMatch(option -> option.contains("\n"))) {
            throw new IOException("a property of the build has a line break, which bddup cannot pass on");
        }
        List<String> command = split(arguments);
        command.add(0, Program.unpack(cache.toPath()).toString());
        ProcessBuilder builder = new ProcessBuilder(command).directory(project).redirectErrorStream(true);
        builder.environment().put("BDDUP_BUILD_TOOL", String.join("\n", buildTool));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home").replaceFirst("[/\\\\]jre$", ""));
        int status = await(builder.start());
        if (status != 0 && status != 1) {
            throw new IOException("bddup has failed with exit status " + status + "; the lines above say why");
        }
        return status == 0;
    }

    /** Quotes group words, and nothing is expanded. */
    private static List<String> split(String arguments) throws IOException {
        if (!WORD.matcher(arguments).replaceAll("").trim().isEmpty()) {
            throw new IOException("bddup's arguments have a quote that is not closed: " + arguments);
        }
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(arguments); word.find();) {
            words.add(QUOTED.matcher(word.group()).replaceAll("$1$2"));
        }
        return words;
    }

    private static int await(Process bddup) throws IOException {
        InputStreamReader text = new InputStreamReader(bddup.getInputStream(), StandardCharsets.UTF_8);
        Thread output = new Thread(() -> new BufferedReader(text).lines().forEach(System.out::println));
        Thread stopper = new Thread(() -> stop(bddup));
        output.start();
        Runtime.getRuntime().addShutdownHook(stopper);
        try {
            int status = bddup.waitFor();
            output.join();
            return status;
        } catch (InterruptedException e) {
            stop(bddup);
            Thread.currentThread().interrupt();
            throw new IOException("the build was cancelled", e);
        } finally {
            Runtime.getRuntime().removeShutdownHook(stopper);
        }
    }

    /** Gives bddup time to end the suite and put the project's reports back. */
    private static void stop(Process bddup) {
        bddup.destroy();
        try {
            bddup.waitFor(20, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
