package dev.skillproof.io.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a mistyped word was meant to be. */
public final class Suggestion {
  private Suggestion() {}

  /** The known word nearest to {@code typed}, if any is near enough to be a likely slip. */
  public static Optional<String> closest(String typed, Collection<String> known) {
    var wanted = plain(Text.clip(typed, 100));
    var distance = LevenshteinDistance.getDefaultInstance();
    return known.stream()
        .min(
            Comparator.comparingInt((String word) -> distance.apply(wanted, plain(word)))
                .thenComparing(word -> word))
        .filter(word ->
            distance.apply(wanted, plain(word)) <= Math.max(2, wanted.length() / 3)
                || (wanted.length() > 2 && plain(word).startsWith(wanted)));
  }

  /** A hint that names the nearest known word, or else all of them. */
  public static String hint(String typed, Collection<String> known) {
    return closest(typed, known)
        .map(word -> "did you mean `" + word + "`?")
        .orElseGet(() -> "use one of: " + String.join(", ", new TreeSet<>(known)));
  }

  private static String plain(String word) {
    return word.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
  }
}
