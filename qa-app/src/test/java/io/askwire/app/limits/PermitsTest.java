package io.askwire.app.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PermitsTest {
  private final Permits permits = new Permits(2, 3);
  private final List<String> started = new ArrayList<>();

  @Test
  void aClientWaitsInItsOwnLineAndIsRefusedBeyondIt() {
    assertThat(List.of("a1", "a2", "a3", "a4", "b1"))
        .map(this::offer)
        .containsExactly(true, true, true, false, true);
    assertThat(started).containsExactly("a1", "a2", "b1");

    permits.release("a");

    assertThat(started).containsExactly("a1", "a2", "b1", "a3");
    assertThat(List.of("a5", "a6")).map(this::offer).containsExactly(true, false);
  }

  private boolean offer(String request) {
    return permits.offer(request.substring(0, 1), () -> started.add(request));
  }
}
