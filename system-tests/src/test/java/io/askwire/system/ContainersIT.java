package io.askwire.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Http;
import io.askwire.system.harness.Json;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All that can be checked of the container set-up without a Docker engine. */
class ContainersIT {
  /** The settings that name a container's host or port, which have to point at this machine. */
  private static final List<String> ADDRESSES =
      List.of(
          "ASKWIRE_DB_URL",
          "ASKWIRE_DB_USER",
          "ASKWIRE_DB_PASSWORD",
          "ASKWIRE_SMTP_URL",
          "ASKWIRE_AMQP_URL");

  private JsonNode services;

  @BeforeEach
  void validateWithCompose() throws Exception {
    Path compose =
        Machine.program(
            "docker-compose", "/usr/libexec/docker/cli-plugins", "/usr/lib/docker/cli-plugins");
    Path model = Machine.folder("compose").resolve("model.json");
    Program config =
        Program.start(
            compose,
            Map.of(),
            "--env-file=/dev/null",
            "config",
            "--format=json",
            "--output=" + model);
    assertThat(config.awaitExit()).as(config.log()).isZero();
    services = Json.parse(Files.readString(model)).required("services");
  }

  @Test
  void imagesArePinnedPortsAreOnLoopbackAndServersAreChecked() {
    assertThat(services.findValuesAsText("image"))
        .hasSize(3)
        .allMatch(image -> image.matches(".+:v?\\d+\\.\\d+.*"));
    assertThat(services.findValuesAsText("host_ip"))
        .hasSameSizeAs(services.findValues("published"))
        .containsOnly("127.0.0.1");
    assertThat(services.findValues("healthcheck")).hasSize(services.size() - 1);
    assertThat(services.at("/mailhog/environment/MH_SMTP_BIND_ADDR").asText()).endsWith(":1025");
  }

  @Test
  void theStartCommandsInComposesOrderNotifyOfTheVeryFirstPost(@TempDir Path root)
      throws Exception {
    assertThat(services.at("/router/depends_on/tables/condition").asText())
        .isEqualTo("service_completed_successfully");
    assertThat(services.at("/qa-app/depends_on/router/condition").asText())
        .isEqualTo("service_healthy");
    var image = new Image(root);
    try (var scenario = new Scenario(Postgres.shared())) {
      scenario.useRabbitMq();
      assertThat(run(image, "tables", scenario).awaitExit()).isZero();
      try (var router = run(image, "router", scenario)) {
        awaitHealthy(router, "router", scenario.console);
        try (var app = run(image, "qa-app", scenario)) {
          awaitHealthy(app, "qa-app", scenario.app);

          scenario.app.create("/question", "{\"email\": \"ada@example.com\", \"text\": \"Why?\"}");

          Sent sent = scenario.settle();
          assertThat(sent.recipients()).containsExactly("ada@example.com");
          assertThat(sent.mails().get(0).text()).contains("http://localhost:8080/question/1");
          assertThat(sent.eventKeys()).containsExactly("question.created");
        }
      }
    }
  }

  private Program run(Image image, String name, Scenario scenario) throws Exception {
    JsonNode service = services.required(name);
    var moved = new HashMap<String, String>();
    ADDRESSES.stream()
        .filter(service.required("environment")::has)
        .forEach(setting -> moved.put(setting, scenario.settings.get(setting)));
    moved.put("ASKWIRE_HTTP_PORT", "" + scenario.app.port());
    moved.put("ASKWIRE_ROUTER_PORT", "" + scenario.console.port());
    return image.run(service, moved);
  }

  private void awaitHealthy(Program program, String name, Http http) {
    JsonNode service = services.required(name);
    assertThat(service.at("/healthcheck/test/3").asText())
        .isEqualTo("http://127.0.0.1:%s/q/health/ready", service.at("/ports/0/target"));
    program.awaitReady(http.port());
  }
}
