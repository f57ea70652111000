package dev.skillproof.io.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A SHA-256 over a series of parts. Each part carries its length, so no two series give the same
 * bytes.
 */
public final class Digest {
  private final MessageDigest sha = sha256();

  /** The plain SHA-256 of some bytes, in hexadecimal. */
  public static String of(byte[] bytes) {
    return HexFormat.of().formatHex(sha256().digest(bytes));
  }

  public Digest add(String text) {
    return add(text.getBytes(UTF_8));
  }

  public Digest add(byte[] bytes) {
    length(bytes.length);
    sha.update(bytes);
    return this;
  }

  public Digest addFile(Path file) throws IOException {
    length(Files.size(file));
    try (var in = new DigestInputStream(Files.newInputStream(file), sha)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return this;
  }

  public String hex() {
    return HexFormat.of().formatHex(sha.digest());
  }

  private void length(long length) {
    sha.update(ByteBuffer.allocate(Long.BYTES).putLong(length).array());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
