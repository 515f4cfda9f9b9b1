package bddup.agent;

import bddup.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjLongConsumer;

/** Makes this JVM a worker, which runs the scenarios of its plan as often as bddup asks. */
final class Jobs {
    private static final String FILE = Stream.setting("BDDUP_JOBS");
    static final boolean GIVEN = FILE != null;

    private static final long POLL_NANOS = 200_000;

    /** Does jobs until bddup says stop. The runner gets a scenario's place and its limit of hits. */
    static void serve(ObjLongConsumer<Object> runner) {
        try (InputStream in = new BufferedInputStream(new FileInputStream(FILE))) {
            Stream.emit("ev", "ready");
            Stream.flush();
            for (Map<String, Object> job = next(in); !Boolean.TRUE.equals(job.get("stop")); job = next(in)) {
                Mutants.startJob((String) job.get("mutant"), Boolean.TRUE.equals(job.get("reach")));
                List<Object> places = Json.list(job.get("scenarios"));
                List<Object> limits = Json.list(job.get("limits"));
                for (int i = 0; i < places.size(); i++) {
                    runner.accept(places.get(i), i < limits.size() ? (Long) limits.get(i) : 0);
                    Thread.interrupted(); // a mutant may leave the flag set
                }
                Stream.emit("ev", "done", "job", job.get("job"));
                Stream.flush();
            }
        } catch (IOException e) {
            Stream.problem("the agent cannot read its jobs: " + e);
        }
        Mutants.startJob(null, false);
    }

    private static Map<String, Object> next(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int c = in.read(); c != '\n'; c = in.read()) {
            if (c < 0) {
                LockSupport.parkNanos(POLL_NANOS);
            } else {
                line.write(c);
            }
        }
        return Json.map(Json.read(line.toString("UTF-8")));
    }
}
