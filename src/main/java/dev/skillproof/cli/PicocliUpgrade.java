package dev.skillproof.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A step of the build. picocli ships as Java 5 class files, which the class-data archive leaves
 * out; this rewrites those in the jar as Java 8's, with the same instructions.
 */
final class PicocliUpgrade {
  private PicocliUpgrade() {}

  public static void main(String[] args) throws IOException {
    var classFiles = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    ClassTransform newVersion =
        (builder, part) ->
            builder.with(
                part instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                    : part);
    // Copying a method's code makes the stack maps that the new version needs.
    var upgrade =
        newVersion.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
    try (var jar = FileSystems.newFileSystem(Path.of(args[0]));
        var classes = Files.newDirectoryStream(jar.getPath("picocli"), "*.class")) {
      for (var file : classes) {
        Files.write(file, classFiles.transformClass(classFiles.parse(file), upgrade));
      }
    }
  }
}
