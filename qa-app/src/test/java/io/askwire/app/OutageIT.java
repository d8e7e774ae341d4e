package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.App;
import io.askwire.app.harness.Postgres;
import jakarta.ws.rs.POST;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutageIT {
  private static final String POST = "{\"email\": \"ann@example.com\", \"text\": \"Why?\"}";

  @Test
  void theAppOutlivesADatabaseThatIsAwayAtTheStartAndLater() throws Exception {
    try (Postgres postgres = Postgres.started()) {
      postgres.stop();
      try (App app = new App(postgres, Map.of())) {
        app.awaitStatus("/q/health/live", 200);
        for (int outage = 1; outage <= 2; outage++) {
          app.post("/question", POST).isProblem(503, "database is unavailable");
          app.get("/question").isProblem(503, "database is unavailable");
          app.post("/question", POST, "Idempotency-Key", "k")
              .isProblem(503, "database is unavailable");
          assertThat(app.get("/q/health/ready").status()).isEqualTo(503);
          assertThat(app.get("/q/health/live").status()).isEqualTo(200);

          postgres.start();
          app.awaitReady();
          app.post("/question", POST).json(201);
          assertThat(postgres.count("question")).isEqualTo(outage);
          postgres.stop();
        }
        assertThat(app.log()).hasSizeLessThan(10);
      }
    }
  }
}
