package io.askwire.system.site;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Database;
import io.askwire.system.harness.Machine;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Postgres;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.Sent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code ./askwire import}, on a database without tables. */
class ImportIT {
  private static final Path SAMPLE = Path.of("src/test/resources/Posts.xml").toAbsolutePath();

  @AutoClose private Scenario scenario;
  private Database database;

  @BeforeEach
  void startEmpty() throws IOException {
    scenario = new Scenario(Postgres.shared());
    scenario.settings.put("TZ", "Asia/Tokyo");
    database = scenario.database;
  }

  @Test
  void keepsDatesTagsScoresAndAcceptedAnswersAndAddsNothingTheSecondTime() throws IOException {
    assertThat(imported(SAMPLE))
        .isEqualTo(
            "Imported 2 questions and 4 answers. Skipped 1 answer whose question is missing.");
    assertThat(
            lines(
                "title, text, tags, imported_score, email, created_at at time zone 'UTC', updated_at at time zone 'UTC'",
                "question where imported order by id"))
        .containsExactly(
            "Why is café crème pale?|It is *very* pale.|{coffee,c++}|18|user7@site1.invalid|2014-01-21 20:26:05.383|2015-02-03 04:05:06.007",
            "Which cup?|Large or small?|{cups,coffee}|1|user8@site1.invalid|2014-01-25 00:00:00|2014-01-25 00:00:00");
    assertThat(
            lines(
                "question_id, text, accepted, imported_score, name",
                "answer join askwire_app.person using (email) where imported order by id"))
        .containsExactly(
            "2|Moved here by a merge.|f|0|A former member",
            "1|Light.|f|-2|user8",
            "1|```\nmilk > 0\n```|t|5|user7",
            "1|Foam.|f|0|Anonymous");

    database.execute("delete from answer where text = 'Foam.'");
    assertThat(imported(SAMPLE)).startsWith("Imported 0 questions and 0 answers. Skipped 6 posts");

    String later = sample().replace("Large or small?", "Edited since").replace("\"99\"", "\"6\"");
    assertThat(imported(file(later))).startsWith("Imported 0 questions and 1 answer.");
  }

  @Test
  void notifiesNobodyAndCollidesWithNeitherPostsNorAnotherSite() throws Exception {
    imported(SAMPLE);
    scenario.startRouter();
    database.execute(
        "insert into question (id, email, text) values (3, 'ann@example.com', 'Ours')");
    database.execute(
        "insert into askwire_app.follow (email, tag) values ('fan@example.com', 'coffee')");
    scenario.settle();

    assertThat(imported(file(sample().replace("2014-", "2016-"))))
        .startsWith("Imported 2 questions and 4 answers.");
    assertThat(scenario.settle()).isEqualTo(new Sent(List.of(), List.of(), List.of()));
    assertThat(
            lines(
                "id, email, (select count(*) from answer where question_id = question.id)",
                "question where id < 100 order by id"))
        .containsExactly(
            "1|user7@site1.invalid|3",
            "2|user8@site1.invalid|1",
            "3|ann@example.com|0",
            "4|user7@site2.invalid|3",
            "5|user8@site2.invalid|1");

    database.answer(5, "helper@example.com", "A large one.");
    assertThat(scenario.settle().mails()).map(Mail::to).containsExactly("helper@example.com");
  }

  @Test
  void namesTheLineOfAFaultAndGoesOnOnceItIsMended() throws IOException {
    String row =
        "<row Id='%s' PostTypeId='1' CreationDate='2020-01-01T00:00:00' Score='1%1$s' Body='Hi' />\n";
    String longBeforeItsQuestion =
        "<row Id='0' PostTypeId='2' ParentId='2500' CreationDate='2019-01-01T00:00:00' Body='Hi' />";
    String whole =
        IntStream.rangeClosed(1, 2_500)
            .mapToObj(row::formatted)
            .collect(Collectors.joining("", "<posts>" + longBeforeItsQuestion + "\n", "</posts>"));

    assertThat(refusal(file(whole.replace("'12400'", "'many'")).toString()))
        .contains("line 2401: Score is 'many'", "Imported 1,999 questions");
    assertThat(refusal(file(whole.replace("'12450' ", "'12450' <")).toString()))
        .contains("line 2451:");
    assertThat(imported(file(whole))).startsWith("Imported 501 questions and 1 answer.");
    assertThat(
            database.number("select count(*) from question where imported_score::text = '1' || id"))
        .isEqualTo(2_500);
  }

  @Test
  void saysWhatToDoWithoutAFileOrADatabase() throws IOException {
    assertThat(refusal("nowhere.xml")).contains("cannot read nowhere.xml");
    assertThat(refusal(file("<users><row Id='1'/></users>").toString()))
        .contains("line 1: found <users>");
    assertThat(refusal(SAMPLE.toString(), "--data", Machine.folder("empty").toString()))
        .contains("no askwire up is running", "ASKWIRE_DB_URL");
  }

  private String imported(Path file) {
    Program run = scenario.launch("import", file.toString());
    return run.awaitSuccess()
        .lines()
        .filter(line -> !line.startsWith("["))
        .collect(Collectors.joining());
  }

  private String refusal(String... arguments) {
    Program run =
        scenario.launch(
            Stream.concat(Stream.of("import"), Stream.of(arguments)).toArray(String[]::new));
    assertThat(run.awaitExit()).as(run.log()).isEqualTo(1);
    return run.log();
  }

  private List<String> lines(String columns, String from) {
    return database.strings("select concat_ws('|', " + columns + ") from " + from);
  }

  private static String sample() throws IOException {
    return Files.readString(SAMPLE);
  }

  private static Path file(String content) throws IOException {
    return Files.writeString(Machine.folder("dump").resolve("my Posts.xml"), content);
  }
}
