package io.askwire.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The shipped alerts agree with the manual, whose metrics {@code ConsoleApiIT} checks. */
class AlertsIT {
  @Test
  void theManualExplainsEachAlert() throws IOException {
    assertThat(found("(?<=alert: )\\w+", "alerts.yaml"))
        .isNotEmpty()
        .isEqualTo(found("(?<=\\| `)Askwire\\w+", "operations.md"));
  }

  @Test
  void alertsUseOnlyListedMetrics() throws IOException {
    assertThat(found("askwire_\\w+", "alerts.yaml"))
        .isNotEmpty()
        .map(series -> series.replaceFirst("_bucket$", ""))
        .isSubsetOf(found("askwire_\\w+", "console.md"));
  }

  private static List<String> found(String pattern, String file) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Manual.page(file).text())
        .results()
        .map(match -> match.group())
        .toList();
  }
}
