package bddup;

import java.lang.management.ManagementFactory;

/** Ends the JVM when an execution is stuck outside the probes, as in a regular expression. Nothing less stops it. */
final class Watchdog extends Thread {
  /** The exit status, which worker.go knows. */
  private static final int STUCK = 124;
  private static final long TICK_MILLIS = 100;
  /** Code that waits uses no processor time, so it gets this many times the limit by the clock. */
  private static final int WAIT_FACTOR = 15;

  /** Odd while an execution runs. Only the watched thread writes it. */
  static volatile long executions;

  private final long watched;
  private final long limitNanos;

  @SuppressWarnings("deprecation") // threadId needs JDK 19
  Watchdog(Thread watched, long limitMillis) {
    this.watched = watched.getId();
    limitNanos = limitMillis * 1_000_000;
    setDaemon(true);
  }

  @Override
  public void run() {
    long seen = 0;
    long ticks = 0;
    long start = 0;
    try {
      for (; ; Thread.sleep(TICK_MILLIS)) {
        long now = executions;
        ticks = now == seen && now % 2 == 1 ? ticks + 1 : 0;
        seen = now;
        if (ticks >= 3) { // the first look at the processor time is slow, and is seldom needed
          long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(watched);
          start = ticks == 3 ? used : start;
          long waited = (ticks - 3) * TICK_MILLIS * 1_000_000;
          if (executions == now && Math.max(used - start, waited / WAIT_FACTOR) > limitNanos) {
            Runtime.getRuntime().halt(STUCK);
          }
        }
      }
    } catch (InterruptedException e) {
      Runtime.getRuntime().halt(1);
    }
  }
}
