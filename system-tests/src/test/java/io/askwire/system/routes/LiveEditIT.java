package io.askwire.system.routes;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.askwire.system.harness.Console;
import io.askwire.system.harness.Database;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.RoutesFolder;
import io.askwire.system.harness.Scenario;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Routes and templates that are edited, broken and mended while the router works. */
class LiveEditIT {
  private static final String RULE = "mail-question.yaml";
  private static final String AUDIT = "audit.yaml";
  private static final String AUDITOR = "audit@example.com";

  @AutoClose private static Scenario scenario;
  private static RoutesFolder routes;
  private static Console console;
  private static Program router;

  @BeforeAll
  static void startRouter() throws Exception {
    scenario = Scenario.withTables();
    console = new Console(scenario.console);
    routes = new RoutesFolder(scenario.copyRoutes());
    routes.replace(RULE, "[Askwire] ${body.question.title}", "edition 1");
    writeTemplates("edition 1");
    router = scenario.startRouter();
  }

  @Test
  void underLoadEachMailIsSentOnceAndComesWhollyFromOneEdition() throws Exception {
    var load = new SteadyLoad(scenario.database);
    try (load) {
      awaitFreshMail(load, "edition 1");
      putIntoForce(() -> saveEdition("edition 1", "edition 2"));
      awaitFreshMail(load, "edition 2");

      // Good templates beside a broken route must wait for it.
      writeTemplates("edition 3");
      routes.replace(RULE, "${body.question.email}", "${body.question.emial}");
      awaitRefusal(routes.placeOf(RULE, "- setHeader"), "emial");
      awaitFreshMail(load, "edition 2");

      routes.replace(RULE, "emial", "email");
      routes.replace(RULE, "outbox:mail", "outbox:pigeon");
      awaitRefusal(routes.placeOf(RULE, "pigeon"), "pigeon");

      String mended = routes.read(RULE).replace("pigeon", "mail").replace("edition 2", "edition 3");
      routes.write(RULE, "");
      awaitRefusal(RULE, "empty");
      awaitFreshMail(load, "edition 2");

      routes.write("." + RULE + ".swp", "\0\0 not YAML");
      routes.write(RULE + "~", mended);
      putIntoForce(() -> routes.write(RULE, "\uFEFF" + mended.replace("\n", "\r\n")));
      awaitFreshMail(load, "edition 3");
      putIntoForce(() -> saveEdition("edition 3", "edition 4"));
      awaitFreshMail(load, "edition 4");
    }

    List<Mail> mails =
        scenario.settle().mails().stream()
            .sorted(Comparator.comparingInt(LiveEditIT::authorsNumber))
            .toList();
    assertThat(mails.stream().map(Mail::to).toList()).isEqualTo(Database.users(load.asked()));
    assertThat(
            mails.stream()
                .map(
                    mail ->
                        String.join(", ", mail.subject(), mail.text().strip(), mail.html().strip()))
                .toList())
        .as("subject, text and HTML, in commit order")
        .isSorted()
        .containsOnly(
            "edition 1, edition 1, edition 1",
            "edition 2, edition 2, edition 2",
            "edition 3, edition 3, edition 3",
            "edition 4, edition 4, edition 4");
    System.out.println("Questions asked during the edits: " + load.asked());
  }

  @Test
  void anAddedRuleThatThrowsParksOneChangeForItselfUntilMendedAndMayBeRemoved() throws Exception {
    putIntoForce(
        () ->
            routes.write(
                AUDIT,
                """
        - route:
            id: audit
            from:
              uri: change:question.created
              steps:
                - setHeader: {name: To, constant: audit@example.com}
                - setHeader: {name: Subject, simple: "${body.question.title}"}
                - to: letter:templates/question
                - to: outbox:mail
                - filter:
                    simple: "${header.Subject} == 'Poison'"
                    steps:
                      - throwException: {exceptionType: java.lang.IllegalStateException, message: Cannot audit this}
        """));
    scenario.database.ask("before@example.com", "Before", "The body.");
    long poison = scenario.database.ask("poison@example.com", "Poison", "The body.");
    scenario.database.ask("after@example.com", "After", "The body.");

    assertThat(scenario.settle().mails())
        .filteredOn(mail -> !mail.subject().equals("Marker"))
        .extracting(Mail::to)
        .containsExactlyInAnyOrder(
            "before@example.com", "poison@example.com", "after@example.com", AUDITOR, AUDITOR);
    List<JsonNode> parked = console.items("/api/parked-changes?q=" + poison);
    assertThat(parked).extracting(change -> change.path("rule").asText()).containsExactly("audit");
    assertThat(parked.get(0).path("error").asText()).contains("Cannot audit this");
    assertThat(console.metric("askwire_rule_parked{rule=\"audit\"}")).isOne();
    String retry = "/api/parked-changes/" + parked.get(0).path("id") + "/retry";
    assertThat(scenario.console.post(retry).json().path("failed").asInt()).isOne();

    putIntoForce(() -> routes.replace(AUDIT, "'Poison'", "'Nothing'"));
    assertThat(console.perform("rules/audit/retry")).isOne();

    assertThat(scenario.console.post(retry).status()).isEqualTo(404);
    assertThat(console.rule("audit").required("parked").asInt()).isZero();
    assertThat(scenario.settle().mails())
        .filteredOn(mail -> !mail.subject().equals("Marker"))
        .extracting(Mail::to, Mail::subject)
        .containsExactly(tuple(AUDITOR, "Poison"));

    putIntoForce(() -> routes.delete(AUDIT));
    scenario.database.ask("last@example.com", "Last", "The body.");
    assertThat(scenario.settle().recipients()).containsExactly("last@example.com");
  }

  private static void saveEdition(String old, String next) throws IOException {
    routes.replace(RULE, old, next);
    writeTemplates(next);
  }

  private static void writeTemplates(String text) throws IOException {
    routes.write("templates/question.txt", text);
    routes.write("templates/question.html", text);
  }

  private static void putIntoForce(Console.Edit edit) throws IOException {
    long saved = System.nanoTime();
    console.putIntoForce(edit);
    System.out.println("From save to live: " + (System.nanoTime() - saved) / 1_000_000 + " ms");
    assertThat(rejection()).isEmpty();
    assertThat(console.metric("askwire_routes_rejected")).isZero();
  }

  private static void awaitRefusal(String place, String cause) {
    int before = version();
    await("the edit is refused").untilAsserted(() -> assertThat(rejection()).contains(cause));
    assertThat(rejection()).startsWith(place + ":");
    router.awaitLog(rejection());
    assertThat(scenario.console.get("/").body()).contains(place);
    assertThat(console.metric("askwire_routes_rejected")).isOne();
    assertThat(version()).isEqualTo(before);
  }

  /** The next question's mail shows which edition is in force. */
  private static void awaitFreshMail(SteadyLoad load, String edition) {
    String author = "user" + (load.asked() + 1) + "@example.com";
    Mail mail =
        await("a mail to " + author)
            .until(
                () ->
                    scenario.smtp.mails().stream()
                        .filter(each -> each.to().equals(author))
                        .findAny(),
                found -> found.isPresent())
            .orElseThrow();
    assertThat(mail.subject()).isEqualTo(edition);
    assertThat(mail.text().strip()).isEqualTo(edition);
  }

  private static int version() {
    return console.status().requiredAt("/routes/version").asInt();
  }

  private static String rejection() {
    return console.status().at("/routes/rejection").asText("");
  }

  private static int authorsNumber(Mail mail) {
    return Integer.parseInt(mail.to().replaceAll("\\D", ""));
  }
}
