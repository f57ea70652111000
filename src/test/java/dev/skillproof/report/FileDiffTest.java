package dev.skillproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.evidence.FileChange;
import dev.skillproof.store.TrialFolder;
import dev.skillproof.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileDiffTest {
  @TempDir Path folder;

  private FileDiff diff(String before, String after, int maxLines) throws IOException {
    var project = new Project(folder);
    if (before != null) {
      project.write(TrialFolder.BEFORE + "/a.txt", before);
    }
    project.write(TrialFolder.AFTER + "/a.txt", after);
    return FileDiff.of(
        new TrialFolder(project.root()),
        new FileChange(
            "a.txt", before == null ? FileChange.Op.CREATE : FileChange.Op.MODIFY, false, null),
        maxLines);
  }

  @Test
  void showsAnEditWithThreeLinesAroundIt() throws IOException {
    assertThat(diff("1\n2\n3\n4\n5\n6\n", "1\n2\n3\n4\nfive\n6\n", 99).lines())
        .extracting(FileDiff.Line::text)
        .containsExactly("@@ -2,5 +2,5 @@", " 2", " 3", " 4", "-5", "+five", " 6");
  }

  @Test
  void aCutDiffStillCountsTheWhole() throws IOException {
    var diff = diff(null, "line\n".repeat(30_000), 11);
    assertThat(List.of(diff.lines().size(), diff.added(), diff.omitted()))
        .containsExactly(11, 30_000, 29_990);
  }

  @Test
  void saysWhatLinesCannotShow() throws IOException {
    assertThat(diff("a\r\n", "a\n", 9).note()).isEqualTo("line endings changed");
    assertThat(diff("a\n", "a", 9).note()).isEqualTo("the final line break changed");
    assertThat(diff("a", "a\0b", 9).note()).isEqualTo("binary, 1 → 3 bytes");
    assertThat(diff("a", "b".repeat(2_000_000), 9).note())
        .isEqualTo("too large to show, 1 → 2,000,000 bytes");
    assertThat(diff("a\n".repeat(15_000), "b\n".repeat(15_000), 9).note())
        .startsWith("too long to compare");
  }
}
