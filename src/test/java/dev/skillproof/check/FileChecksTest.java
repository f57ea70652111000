package dev.skillproof.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class FileChecksTest {
  private static final String GIT =
      "setup: ['git init -q . && git config user.email t@example.com && git config user.name t && git add -A && git commit -qm start'],";
  private static final String TWO_TURNS = "conversation: {scripted_user: [Again]},";

  @TempDir Path base;
  private Project project;
  private CaseTable table;

  @BeforeEach
  void makeFixture() throws IOException {
    project =
        new Project(base)
            .write("fixture/a.txt", "alpha 42\n")
            .write("fixture/src/main.js", "one\r\ntwo\r\n")
            .write("fixture/src-old/x.txt", "x")
            .write("fixture/5*.txt", "x")
            .write("outside.txt", "outside");
    Files.createSymbolicLink(project.path("fixture/lib"), Path.of("src"));
    Files.createSymbolicLink(project.path("fixture/alias.txt"), Path.of("a.txt"));
    Files.createSymbolicLink(project.path("fixture/far.txt"), project.path("outside.txt"));
    table = new CaseTable(project, "fixture: fixture,");
  }

  @TestFactory
  Stream<DynamicTest> filesAsTheAgentLeftThem() {
    return table
        .passes(
            "a file, a folder and a link exist",
            "",
            "file.exists: {path: ./a.txt}, file.exists: {path: src/}, file.exists: {path: lib/main.js}")
        .fails(
            "a missing file names its namesake",
            "shell: touch notes.md",
            "file.exists: {path: NOTES.md}",
            "there is `notes.md`")
        .fails(
            "a link out of the World is not its file",
            "shell: ln -s " + project.path("outside.txt") + " b",
            "file.contains: {path: b, text: outside}",
            "leads out of the World")
        .passes(
            "an absolute link within the World is followed",
            "shell: ln -s \"$PWD/a.txt\" b",
            "file.contains: {path: b, text: alpha}")
        .fails(
            "a named pipe is never opened",
            "shell: mkfifo b",
            "file.contains: {path: b, text: x}, file.exists: {path: b}, file.created: {path: b}",
            "not a file")
        .fails(
            "a loop of links ends",
            "shell: ln -s b c; ln -s c b",
            "file.matches: {path: b, pattern: x}",
            "loop of links")
        .passes(
            "a removed file is absent, as is a path below a file",
            "shell: rm src/main.js",
            "file.absent: {path: src/main.js}, file.absent: {path: a.txt/b}")
        .fails(
            "a file that is there is not absent",
            "",
            "file.absent: {path: a.txt}",
            "should be absent")
        .fails(
            "a broken link is not absent",
            "shell: ln -s nowhere b",
            "file.absent: {path: b}",
            "link to nothing")
        .passes(
            "a number is looked for as typed",
            "write: {path: b, text: v1.10 true}",
            "file.contains: {path: b, text: 1.10}, file.contains: {path: b, text: true}")
        .fails(
            "a number is not rounded",
            "write: {path: b, text: v1.1}",
            "file.contains: {path: b, text: 1.10}")
        .fails(
            "another letter case is a near miss",
            "",
            "file.contains: {path: a.txt, text: Alpha}",
            "another letter case",
            "alpha 42")
        .fails(
            "other line endings are a near miss",
            "",
            "file.contains: {path: src/main.js, text: \"one\\ntwo\"}",
            "line endings")
        .passes(
            "text is found across chunks",
            "shell: 'head -c 1048575 /dev/zero > b; printf \"été\" >> b'",
            "file.contains: {path: b, text: été}")
        .fails(
            "a huge file is refused by name of the limit",
            "shell: truncate -s 65M b",
            "file.matches: {path: b, pattern: x}",
            "limit of 64 MiB")
        .passes(
            "a file matches", "", "file.matches: {path: a.txt, pattern: '^ALPHA \\d+$', flags: im}")
        .fails(
            "a missing flag is a near miss",
            "",
            "file.matches: {path: a.txt, pattern: '42$'}",
            "flag `m`")
        .passes(
            "a new file is created, also in a folder or through a link",
            "shell: touch src/b",
            "file.created: {path: ./src/b}, file.created: {path: src}, file.created: {path: lib/b}")
        .fails(
            "an edited file is not created",
            "shell: echo b > a.txt",
            "file.created: {path: a.txt}",
            "did not create it")
        .fails(
            "a link to an old file's folder creates nothing in it",
            "shell: ln -s src out",
            "file.created: {path: out/main.js}")
        .row(
            "a file removed in a later turn is not created",
            TWO_TURNS
                + "script: [shell: touch b, say: ok, shell: rm b], expect: [file.created: {path: b}]",
            "failed/assertion",
            "later turn")
        .passes(
            "a name may hold what a shell would expand",
            "write: {path: $ID/a*b, text: x}, write: {path: ~$a.docx, text: x}, write: {path: '[id].tsx', text: x}",
            "file.contains: {path: $ID/a*b, text: x}, file.created: {path: ~$a.docx}, file.changes_within: {paths: [$ID/, ~$a.docx, '[id].tsx']}, file.unchanged: {path: '5*.txt'}")
        .passes("and can be seen to go", "shell: rm 5?.txt", "file.absent: {path: '5*.txt'}")
        .fails(
            "but is no pattern",
            "shell: touch src/b",
            "file.changes_within: {paths: [src/*]}",
            "paths are literal")
        .row(
            "so a pattern's absence proves nothing",
            "setup: [touch a.log], script: [], expect: [file.absent: {path: '*.log'}]",
            "ungraded",
            "paths are literal")
        .row(
            "what setup wrote is not created",
            "setup: [touch b], script: [], expect: [file.created: {path: b}]",
            "failed/assertion")
        .run("--agent", "script");
  }

  @TestFactory
  Stream<DynamicTest> whatCountsAsAChange() {
    var within = "file.changes_within: {paths: [src]}";
    return table
        .fails("deleting", "shell: rm a.txt", "file.unchanged: {path: ./a.txt}", "deleted a.txt")
        .fails("changing a mode", "shell: chmod +x a.txt", "file.unchanged: {path: a.txt}", "mode")
        .fails("removing a link on the way", "shell: rm lib", "file.unchanged: {path: lib/main.js}")
        .passes(
            "a folder's mode is not its files'",
            "shell: chmod 700 src",
            "file.unchanged: {path: src/main.js}")
        .fails("adding a link", "shell: ln -s a.txt b", within, "created b")
        .fails(
            "retargeting a link on the way",
            "shell: rm lib; ln -s src-old lib",
            "file.unchanged: {path: lib/main.js}")
        .fails(
            "changing what a link leads to",
            "shell: echo b > a.txt",
            "file.unchanged: {path: alias.txt}",
            "modified a.txt")
        .fails(
            "writing under node_modules",
            "write: {path: node_modules/x/i.js, text: x}",
            within,
            "node_modules/x/i.js")
        .fails(
            "new content with the old size and time",
            "shell: 'cp -p a.txt $TMPDIR/a; echo ALPHA 42 > a.txt; touch -r $TMPDIR/a a.txt'",
            "file.unchanged: {path: a.txt}")
        .passes(
            "a new time or an empty folder is no change",
            "shell: touch -d 2001-01-01 a.txt; mkdir empty",
            "file.unchanged: {path: .}")
        .fails(
            "a folder covers what is in it",
            "shell: touch src/b",
            "file.unchanged: {path: src/}",
            "created src/b")
        .passes(
            "a scope is normalised",
            "shell: touch src/b; echo b > a.txt",
            "file.changes_within: {paths: [./src, ./a.txt]}")
        .fails("a scope is not a prefix of names", "shell: touch src-old/b", within, "src-old/b")
        .passes(
            "a scope may be a link of the fixture's",
            "shell: touch lib/b",
            "file.changes_within: {paths: [lib/]}")
        .fails(
            "the agent cannot widen a scope with a link",
            "shell: ln -s . out; rm a.txt",
            "file.changes_within: {paths: [out/]}",
            "deleted a.txt")
        .passes(
            "a path that never existed says so",
            "",
            "file.unchanged: {path: a.text}",
            "never existed",
            "`a.txt`")
        .row(
            "git's own work is no stray",
            GIT
                + "script: [shell: touch src/b; git status; git add -A; git commit -m b], expect: ["
                + within
                + ", file.unchanged: {path: .git/config}]",
            "passed")
        .row(
            "a hook is a stray",
            GIT
                + "script: [write: {path: .git/hooks/pre-commit, text: x}], expect: ["
                + within
                + "]",
            "failed/assertion",
            "pre-commit")
        .passes(
            "a sample of one is not", "write: {path: .git/hooks/pre-push.sample, text: x}", within)
        .row(
            "a check that names a path in .git sees it",
            GIT
                + "script: [shell: git config a.b c], expect: [file.unchanged: {path: .git/config}]",
            "failed/assertion",
            ".git/config")
        .row(
            "a new branch is a created file",
            GIT
                + "script: [shell: git branch b], expect: [file.created: {path: .git/refs/heads/b}]",
            "passed")
        .row(
            "an undone edit is a change",
            TWO_TURNS
                + "script: [shell: echo b > a.txt, say: ok, shell: echo alpha 42 > a.txt], expect: [file.unchanged: {path: a.txt}]",
            "failed/assertion",
            "undone")
        .row(
            "an undone stray is a stray",
            TWO_TURNS + "script: [shell: touch b, say: ok, shell: rm b], expect: [" + within + "]",
            "failed/assertion",
            "undone")
        .fails(
            "editing a staged skill is a stray",
            "shell: echo x >> .claude/skills/notes/SKILL.md",
            within,
            "SKILL.md")
        .passes(
            "a new file in a staged skill is not",
            "write: {path: .agents/skills/notes/__pycache__/x.pyc, text: x}",
            within + ", file.unchanged: {path: .agents}")
        .run("--agent", "script");
  }

  @Test
  void nothingDoneThroughAFixturesLinksReachesTheUsersFiles() {
    var _ =
        table
            .passes(
                "writes",
                "shell: echo b > far.txt; echo b > alias.txt",
                "file.contains: {path: far.txt, text: b}")
            .run("--agent", "script");

    assertThat(project.read("outside.txt")).isEqualTo("outside");
    assertThat(project.read("fixture/a.txt")).isEqualTo("alpha 42\n");
  }
}
