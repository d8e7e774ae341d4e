package io.askwire.app.post;

import io.vertx.core.json.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/** SHA-256. */
public final class Digest {
  private Digest() {}

  /** Sums up values that can be written as JSON. */
  static byte[] of(List<?> values) {
    return of(Json.encodeToBuffer(values).getBytes());
  }

  public static byte[] of(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
