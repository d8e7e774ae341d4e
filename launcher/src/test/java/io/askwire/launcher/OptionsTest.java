package io.askwire.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class OptionsTest {
  private static Path dataOf(String... arguments) {
    return Options.parse(Path.of("/opt/askwire"), List.of(arguments)).data();
  }

  @Test
  void keepsDataBesideTheScriptUnlessToldOtherwise() {
    assertThat(dataOf()).isEqualTo(Path.of("/opt/askwire/data"));
    assertThat(dataOf("--data", "/srv/my data")).isEqualTo(Path.of("/srv/my data"));
    assertThat(dataOf("--data=here")).isEqualTo(Path.of("here").toAbsolutePath());
  }

  @Test
  void refusesWhatItDoesNotKnow() {
    assertThatThrownBy(() -> dataOf("--data")).hasMessageStartingWith("--data needs a folder");
    assertThatThrownBy(() -> dataOf("--port")).hasMessageStartingWith("up does not know '--port'");
  }
}
