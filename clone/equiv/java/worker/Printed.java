package bddup;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Takes the place of the standard streams, and keeps what one execution prints. */
final class Printed extends ByteArrayOutputStream {
  private static final int MOST_BYTES = 1 << 16;
  private static final Printed OUT = new Printed();
  private static final Printed ERR = new Printed();

  static void capture() {
    // A stream that was stopped in the middle of a write still holds some of the text, so each is new.
    OUT.reset();
    ERR.reset();
    System.setOut(new PrintStream(OUT, true, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(ERR, true, StandardCharsets.UTF_8));
  }

  static String take() {
    String text = OUT.toString(StandardCharsets.UTF_8);
    text += ERR.size() == 0 ? "" : "[to standard error] " + ERR.toString(StandardCharsets.UTF_8);
    OUT.reset();
    ERR.reset();
    return Show.steady(text);
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (size() + length > MOST_BYTES) {
      throw Probe.stop(Probe.Stop.OUTPUT);
    }
    Probe.steps += 50;
    super.write(bytes, offset, length);
  }
}
