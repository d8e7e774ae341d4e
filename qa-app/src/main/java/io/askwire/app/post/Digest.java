package io.askwire.app.post;

import io.vertx.core.json.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/** Sums up values that can be written as JSON. */
final class Digest {
  private Digest() {}

  static byte[] of(List<?> values) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(Json.encodeToBuffer(values).getBytes());
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
