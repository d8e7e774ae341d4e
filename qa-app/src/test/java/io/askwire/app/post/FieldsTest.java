package io.askwire.app.post;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ann",
        "@b",
        "a@",
        "a@b@c",
        "a@b;c@d",
        "a@b c@d",
        "Ann <a@b>",
        "a@b\r\nBcc: c@d",
        "\"a b\"@c",
        "a..b@c",
        "a@b.",
        "a@-b",
        "a@[127.0.0.1]",
        "\u212a@b"
      })
  void whatIsNotOnePlainAddressIsRefused(String given) {
    assertThatThrownBy(() -> Fields.email(given)).hasMessageContaining("one plain ASCII address");
  }

  @Property(seed = "1", tries = 300)
  void textIsRefusedUnlessItSurvivesStorage(@ForAll List<Character> characters) {
    String text = characters.stream().map(String::valueOf).collect(Collectors.joining());
    if (StandardCharsets.UTF_8.newEncoder().canEncode(text) && !text.contains("\0")) {
      assertThat(Fields.storable("text", text, Fields.MAX_TEXT)).isEqualTo(text);
    } else {
      assertThatThrownBy(() -> Fields.storable("text", text, Fields.MAX_TEXT))
          .hasMessageContaining("cannot be stored");
    }
  }
}
