package dev.skillproof.io.process;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a confined process may touch. The rest of the system is read-only, and the user's home and
 * the temporary folders are empty. The command's own program, and what it needs to start, stay
 * readable.
 *
 * @param readable shown read-only, even below something hidden
 * @param hidden shown as empty, in addition to the above
 */
public record Sandbox(List<Path> writable, List<Path> readable, List<Path> hidden) {
  public Sandbox {
    writable = List.copyOf(writable);
    readable = List.copyOf(readable);
    hidden = List.copyOf(hidden);
  }

  public Sandbox alsoReadable(Collection<Path> more) {
    return new Sandbox(writable, Stream.concat(readable.stream(), more.stream()).toList(), hidden);
  }

  public Sandbox alsoWritable(Collection<Path> more) {
    return new Sandbox(Stream.concat(writable.stream(), more.stream()).toList(), readable, hidden);
  }
}
