package io.askwire.app.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;

/** One response from qa-app. */
public record Reply(HttpResponse<String> response) {
  static final ObjectMapper JSON = new ObjectMapper();

  public int status() {
    return response.statusCode();
  }

  public String header(String name) {
    return response.headers().firstValue(name).orElse("");
  }

  public JsonNode json(int status) {
    assertThat(status()).as(response.body()).isEqualTo(status);
    try {
      return JSON.readTree(response.body());
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  public void isProblem(int status, String cause) {
    JsonNode problem = json(status);
    assertThat(header("Content-Type")).startsWith("application/problem+json");
    assertThat(problem.path("status").asInt()).isEqualTo(status);
    assertThat(problem.path("detail").asText()).contains(cause);
  }

  public void isProblem(int status, String field, String cause) {
    isProblem(status, cause);
    assertThat(json(status).path("field").asText()).isEqualTo(field);
  }
}
