package io.askwire.app.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.config.SecretKeysHandler;
import java.util.HexFormat;

/** Carries a value past Quarkus's expansion of expressions, since a password may hold "${". */
public final class Verbatim implements SecretKeysHandler {
  private static final String NAME = "verbatim";

  static String expressionFor(String value) {
    return "${" + NAME + "::" + HexFormat.of().formatHex(value.getBytes(UTF_8)) + "}";
  }

  @Override
  public String decode(String hex) {
    return new String(HexFormat.of().parseHex(hex), UTF_8);
  }

  @Override
  public String getName() {
    return NAME;
  }
}
