package io.askwire.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.app.harness.SharedApp;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchIT extends SharedApp {
  @Test
  void ranksTitlesAboveTextsAboveAnswersAndListsAQuestionOnce() {
    ask("Brewing at home", "Where to start?");
    ask("Kettles", "Mine is for **brewing**, says [the label](https://example.com/x).");
    ask("Water", "Which kind?");
    ask("Glasses", "Which shape?");
    app.post("/question/3/answer", post("bob@example.com", "Soft water <b>brews</b> best."))
        .json(201);
    app.post("/question/1/answer", post("bob@example.com", "Brew a small batch.")).json(201);

    assertThat(found("BREWED")).containsExactly(1L, 2L, 3L);
    JsonNode items = search("brewed");
    assertThat(snippet(items.get(1))).isEqualTo("Mine is for «brewing», says the label.");
    assertThat(snippet(items.get(2))).isEqualTo("Soft water <b>«brews»</b> best.");
    assertThat(items.get(2).at("/match/answerId").asLong()).isEqualTo(1);
  }

  @Test
  void findsPhrasesAlternativesAndWhatProgrammersPaste() {
    ask("One", "A dark ale threw java.io.IOException in <div>, after rm -rf.");
    ask("Two", "The ale was served dark, in Köln.");

    assertThat(found("dark ale")).containsExactlyInAnyOrder(1L, 2L);
    assertThat(found("“dark ale”")).containsExactly(1L);
    assertThat(found("threw or served")).containsExactlyInAnyOrder(1L, 2L);
    assertThat(found("Köln")).containsExactly(2L);
    for (String pasted : List.of("IOException", "java.io.IOException:", "<div>", "rm -rf")) {
      assertThat(found(pasted)).as(pasted).containsExactly(1L);
    }
  }

  @Test
  void tellsLanguagesApartThatDifferInASymbol() {
    List<String> languages = List.of("C", "C++", "C#", ".NET", "net");
    languages.forEach(language -> ask("Pointers in " + language, "How?"));

    assertThat(languages)
        .map(SearchIT::found)
        .containsExactly(List.of(1L), List.of(2L), List.of(3L), List.of(4L), List.of(5L));
  }

  @ParameterizedTest
  @CsvSource({
    "Un café, cafe",
    "A cafe, café",
    "A kölsch, kolsch",
    "Of CO₂, co2",
    "Un café, cafe\u0301",
    "Un cafe\u0301, café",
    "ＡＢＣ, abc",
    "如何配置数据库连接, 数据库",
    "如何安装Docker容器, Docker",
    "如何安装Docker容器, 容器",
    "データベースの接続, データベース"
  })
  void findsAWordHoweverItIsSpelt(String written, String typed) {
    ask("One", written);
    ask("Two", "Nothing: 数字和仓库");

    assertThat(found(typed)).containsExactly(1L);
    assertThat(snippet(search(typed).get(0))).contains("«");
  }

  @Test
  void matchesAThreadAsAWholeAndWithinATag() throws SQLException {
    ask("Kettles", "Which?");
    ask("Kettles", "Whose?");
    postgres.execute(
        "insert into answer (question_id, email, text) values (1, 'a', 'Copper'); update question set tags = '{gear}' where id = 2");

    assertThat(found("kettle copper")).containsExactly(1L);
    postgres.execute("update question set text = 'One two three four'");
    assertThat(found("kettle one two three four copper")).containsExactly(1L);
    assertThat(ids(app.get("/question?q=kettle&tag=gear").json(200).get("items")))
        .containsExactly(2L);
  }

  @Test
  void reachesEveryThreadThatItCounts() throws SQLException {
    postgres.execute(
        """
        insert into question (email, text) select 'a', 'Which beer?' from generate_series(1, 560);
        insert into answer (question_id, email, text) select id, 'a', 'Beer' from question, generate_series(1, 3)
        """);

    assertThat(app.get("/question?q=beer").json(200).path("total").asInt()).isEqualTo(560);
    assertThat(foundOnAllPages("beer")).hasSize(560).doesNotHaveDuplicates();
  }

  @Test
  void takesAnyTextAsAQuery() {
    ask("Kettles", "Which one?");
    for (String typed :
        List.of(
            "'",
            "\"",
            "a & | ! ( :*",
            "\\",
            "\0",
            "the",
            "or or",
            "🍺",
            "%_",
            "x".repeat(2_100),
            "Ⱥ".repeat(400),
            "hop ".repeat(600))) {
      assertThat(found(typed)).as(typed).isEmpty();
      assertThat(similar(typed)).as(typed).isEmpty();
    }
    assertThat(found("\"kettle' \\ (")).containsExactly(1L);
  }

  @Test
  void followsEveryWriteByPlainSqlOfAnySize() throws SQLException {
    postgres.execute(
        """
        insert into question (email, text) values ('a', 'Lager'), ('a', repeat('Ⱥ', 1000) || ' lager'),
          ('a', 'lager ' || (select string_agg(md5(n::text), ' ') from generate_series(1, 50000) n)),
          ('a', repeat('x', 99990) || ' lager');
        insert into answer (question_id, email, text) values (1, 'a', 'Stout')
        """);
    assertThat(foundOnAllPages("lager")).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);

    postgres.execute("update question set text = 'Cider', tags = '{apples}' where id = 2");
    postgres.execute("update answer set question_id = 4; delete from question where id = 3");
    assertThat(found("lager")).containsExactlyInAnyOrder(1L, 4L);
    assertThat(found("cider apple")).containsExactly(2L);
    assertThat(found("stout")).containsExactly(4L);

    postgres.execute("delete from answer");
    assertThat(found("stout")).isEmpty();
  }

  @Test
  void looksPastALongThreadAndPagesWithoutRepeats() throws SQLException {
    postgres.execute(
        """
        insert into question (email, text) select 'a', 'Which?' from generate_series(1, 30);
        insert into answer (question_id, email, text) select 1, 'a', 'Malt' from generate_series(1, 500);
        insert into answer (question_id, email, text) select id, 'a', 'Malt' from question;
        insert into answer (question_id, email, text) select 1, 'a', 'Malt' from generate_series(1, 2500)
        """);
    JsonNode first = app.get("/question?q=malt").json(200);
    List<Long> all = ids(first.get("items"));
    all.addAll(ids(app.get(first.get("next").asText()).json(200).get("items")));
    assertThat(all)
        .containsExactlyInAnyOrderElementsOf(LongStream.rangeClosed(1, 30).boxed().toList());
  }

  @Test
  void ranksTheNewestPostsOfAWordThatHasTooManyToRankAll() throws SQLException {
    postgres.execute(
        """
        insert into question (email, text) select 'a', 'Which malt is this?' from generate_series(1, 2500);
        insert into question (email, text) select 'a', 'Which?' from generate_series(1, 2000);
        insert into question (email, text) values ('a', 'Malt')
        """);
    assertThat(found("malt")).hasSize(20).startsWith(4_501L);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 5_000})
  void cutsTheSnippetAroundTheWords(int filler) {
    ask(
        "Long",
        "Yeast. " + "Filler here. ".repeat(filler) + "Wild yeast. " + "More. ".repeat(filler));
    assertThat(snippet(search("wild yeasts").get(0)))
        .matches("…[\\w. ]{40,60}«Wild» «yeast»\\.[\\w. ]{150,200}…");
  }

  @Test
  void suggestsQuestionsByTheRarerWordsOfAHalfTypedTitle() {
    ask("How to store beer bottles", "?");
    ask("Is beer healthy", "?");
    ask("Which bottles keep light out", "?");
    ask("Beer and cheese", "?");
    ask("Glasses", "For beer bottles?");

    assertThat(similar("How do I pour beer from a bott")).startsWith(1L, 3L).hasSize(4);
  }

  private static void ask(String title, String text) {
    app.post("/question", titled(title, text)).json(201);
  }

  private static JsonNode search(String typed) {
    return app.get("/question?q=" + URLEncoder.encode(typed, UTF_8)).json(200).get("items");
  }

  private static List<Long> found(String typed) {
    return ids(search(typed));
  }

  private static List<Long> foundOnAllPages(String word) {
    List<Long> all = new ArrayList<>();
    for (String next = "/question?limit=100&q=" + word; next != null; ) {
      JsonNode page = app.get(next).json(200);
      all.addAll(ids(page.get("items")));
      next = page.path("next").textValue();
    }
    return all;
  }

  private static List<Long> similar(String title) {
    return ids(
        app.get("/question/similar?title=" + URLEncoder.encode(title, UTF_8))
            .json(200)
            .get("items"));
  }

  private static List<Long> ids(JsonNode items) {
    List<Long> ids = new ArrayList<>();
    items.forEach(item -> ids.add(item.get("id").asLong()));
    return ids;
  }

  private static String snippet(JsonNode item) {
    StringBuilder shown = new StringBuilder();
    for (JsonNode span : item.at("/match/snippet")) {
      String text = span.get("text").asText();
      shown.append(span.get("marked").asBoolean() ? "«" + text + "»" : text);
    }
    return shown.toString();
  }
}
