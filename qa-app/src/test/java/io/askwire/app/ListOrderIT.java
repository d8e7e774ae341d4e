package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.app.harness.SharedApp;
import jakarta.ws.rs.POST;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListOrderIT extends SharedApp {
  @ParameterizedTest
  @CsvSource({"newest, 54321", "votes, 25431", "activity, 15432"})
  void aListPagesBothWaysInEachOrder(String sort, String ids) throws SQLException {
    postgres.execute(
        """
        insert into question (email, text, imported_score, created_at, updated_at)
        select 'a', 'Why?', (n = 2)::int, at, at from generate_series(1, 5) n, lateral (select now() - (9 - n) * interval '1 day') time(at)
        """);
    app.post("/question/1/answer", POST).json(201);

    JsonNode first = app.get("/question?limit=3&sort=" + sort).json(200);
    JsonNode second = app.get(first.get("next").asText()).json(200);

    assertThat(idsOf(first) + idsOf(second)).isEqualTo(ids);
    assertThat(second.get("total").asInt()).isEqualTo(5);
    assertThat(idsOf(app.get(second.get("previous").asText()).json(200))).isEqualTo(idsOf(first));
  }

  private static String idsOf(JsonNode page) {
    return String.join("", page.get("items").findValuesAsText("id"));
  }
}
