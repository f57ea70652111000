package dev.skillproof.agent.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** The start of a stream and a little of its end, where a last error is. */
final class Excerpt extends OutputStream {
  private static final int END_BYTES = 4096;

  private final int startBytes;
  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private byte[] end = {};

  Excerpt(int startBytes) {
    this.startBytes = startBytes;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int from, int length) {
    int early = Math.min(length, startBytes - start.size());
    start.write(bytes, from, early);
    int late = Math.min(length - early, END_BYTES);
    int kept = Math.min(end.length, END_BYTES - late);
    end =
        ByteBuffer.allocate(kept + late)
            .put(end, end.length - kept, kept)
            .put(bytes, from + length - late, late)
            .array();
  }

  synchronized boolean isWhole() {
    return end.length == 0;
  }

  synchronized String text() {
    return start.toString(UTF_8) + (isWhole() ? "" : "\n…\n" + new String(end, UTF_8));
  }
}
