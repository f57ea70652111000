package dev.skillproof.cli;

import dev.skillproof.io.text.FileErrors;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The process's standard output, with the error that a {@code PrintStream} would keep to itself.
 */
final class StandardOutput extends FilterOutputStream {
  private volatile @Nullable String loss;

  StandardOutput() {
    super(new FileOutputStream(FileDescriptor.out));
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      // A reader that has seen enough, such as `head`, has lost nothing.
      if (!FileErrors.reason(e).contains("Broken pipe")) {
        loss = FileErrors.reason(e);
      }
    }
  }

  /** Why some of the output was not written. */
  Optional<String> loss() {
    return Optional.ofNullable(loss);
  }
}
