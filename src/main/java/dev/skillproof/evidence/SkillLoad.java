package dev.skillproof.evidence;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A skill's instructions reached the model.
 *
 * @param source the tool that delivered them, or {@link #EXPLICIT}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SkillLoad(
    String skill,
    Delivery delivery,
    String provider,
    @Nullable String server,
    String source,
    long startedAt,
    int turn) {
  /** The source of a load that the prompt asked for by name, and the CLI resolved. */
  public static final String EXPLICIT = "explicit";

  public enum Delivery {
    NATIVE,
    MCP;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
