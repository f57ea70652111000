package dev.skillproof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.io.document.Documents;
import dev.skillproof.testing.Project;
import dev.skillproof.testing.Repo;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** These recipes are linted, not run. scripts/try-slurm runs the one for Slurm. */
class ScaleOutRecipesTest {
  @Test
  void theKubernetesJobFitsTheApisSchemaAndItsScriptPassesShellCheck(@TempDir Path base) {
    var project =
        new Project(base)
            .withTools("shellcheck")
            .env("NODE_PATH", Repo.ROOT.resolve(".tools/node_modules").toString());
    var job =
        Documents.yaml(
                Repo.ROOT.resolve("examples/scale-out/kubernetes-job.yaml"), new Diagnostics())
            .toJson();
    project
        .write("job.json", job.toString())
        .write("broken.json", job.toString().replace("\"completions\":8", "\"completions\":\"8\""));
    var validate =
        "import(process.env.NODE_PATH + '/kubernetes-models/batch/v1/Job.js').then(({ Job }) => new Job(require(process.argv[1])).validate())";
    project.exec("node", "-e", validate, "./job.json").assertExit(0);
    assertThat(project.exec("node", "-e", validate, "./broken.json").assertExit(1).err())
        .contains("completions");
    project
        .write("shard.sh", job.at("/spec/template/spec/containers/0/args/0").asString())
        .exec("shellcheck", "--shell=sh", "shard.sh")
        .assertExit(0);
  }

  @Test
  void theReleaseWorkflowPassesActionlint(@TempDir Path base) {
    new Project(base)
        .withTools("actionlint", "shellcheck")
        .exec("actionlint", Repo.ROOT.resolve(".github/workflows/release.yml").toString())
        .assertExit(0);
  }
}
