package dev.skillproof.evidence;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A file or link that differs from how the agent found it. Folders are never changes.
 *
 * @param path relative to the World, with {@code /}
 * @param undone whether a later turn put it back as it was
 * @param detail what content alone does not show, such as "mode 644 → 755" or "link to ../x"
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FileChange(String path, Op op, boolean undone, @Nullable String detail) {
  public enum Op {
    CREATE,
    MODIFY,
    DELETE;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
