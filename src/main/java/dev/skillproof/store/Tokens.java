package dev.skillproof.store;

import dev.skillproof.evidence.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Usage as reports give it. {@code promptTokens} is all input; {@code cachedTokens} is the part
 * read from cache.
 */
public record Tokens(
    long promptTokens, long completionTokens, long cachedTokens, long totalTokens) {
  public static @Nullable Tokens of(@Nullable Usage usage) {
    return usage == null
        ? null
        : new Tokens(
            usage.inputTokens(),
            usage.outputTokens(),
            usage.cacheReadTokens(),
            usage.totalTokens());
  }
}
