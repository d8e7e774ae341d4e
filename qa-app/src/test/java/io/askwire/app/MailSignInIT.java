package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.App;
import io.askwire.app.harness.GuardedApp;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.Visitor;
import jakarta.ws.rs.POST;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailSignInIT extends GuardedApp {
  private static final String ANN = "ann@example.com";

  @Test
  void aLinkSurvivesAScannerAndLeadsOnToThePageThatWasAskedFor() {
    Visitor ann = new Visitor(guarded);
    String signIn = ann.open("/account?a=1&b=2").header("Location");
    assertThat(signIn).isEqualTo("/sign-in?next=%2Faccount%3Fa%3D1%26b%3D2");
    assertThat(ann.open(signIn).response().body()).contains("value=\"/account?a=1&amp;b=2\"");
    ann.submit("/sign-in", "email", " Ann@Example.com", "next", "/account?a=1&b=2");
    assertThat(mailbox.linksTo(ANN)).hasSize(1);
    String link = mailbox.linksTo(ANN).get(0);

    Reply scanned = new Visitor(guarded).open(link);
    assertThat(scanned.status()).isEqualTo(200);
    assertThat(scanned.header("Set-Cookie")).isEmpty();

    Reply redeemed = ann.redeem(link);
    assertThat(redeemed.header("Location")).isEqualTo("/account?a=1&b=2");
    assertThat(redeemed.header("Set-Cookie"))
        .containsIgnoringCase("HttpOnly")
        .contains("SameSite=Lax");
    assertThat(ann.open("/account").response().body()).contains(ANN);
    assertThat(new Visitor(guarded).open(link).status()).isEqualTo(410);
  }

  @Test
  void ofEightWhoUseALinkAtOnceOneGetsIn() {
    String link = askForLink(ANN, "/");
    assertThat(atOnce(8, () -> new Visitor(guarded).redeem(link)))
        .extracting(Reply::status)
        .containsExactlyInAnyOrder(303, 410, 410, 410, 410, 410, 410, 410);
  }

  @Test
  void aLinkLastsFifteenMinutesAndIsNeitherASessionNorAToken() throws Exception {
    String link = askForLink(ANN, "/");
    String secret = link.substring(link.indexOf('=') + 1);
    guarded.post("/question", POST, "Authorization", "Bearer " + secret).json(401);
    guarded.post("/question", POST, "Cookie", "askwire_session=" + secret).json(401);

    postgres.execute(
        "update askwire_app.credential set expires_at = expires_at - interval '15 min'");
    assertThat(new Visitor(guarded).redeem(link).status()).isEqualTo(410);
  }

  @Test
  void noSecretReachesTheWalOrTheLog() throws Exception {
    postgres.execute("select pg_create_logical_replication_slot('watch', 'test_decoding')");
    String link = askForLink(ANN, "/");
    Visitor ann = new Visitor(guarded);
    ann.redeem(link);
    ann.newApiToken();
    String wal =
        postgres.select(
            "select string_agg(data, ' ') from pg_logical_slot_get_changes('watch', null, null)");
    postgres.execute("select pg_drop_replication_slot('watch')");

    // Every secret starts with askwire_, which is 61736b776972655f in a bytea.
    assertThat(wal).contains("'link'", "'session'", "'token'").doesNotContain("61736b776972655f");
    assertThat(wal + guarded.log()).doesNotContainPattern("askwire_[\\w-]{43}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"eve@example.net", "eve@sub.example.com", "eve@example.com.example.net"})
  void anotherDomainGetsNoMail(String email) {
    assertThat(new Visitor(guarded).submit("/sign-in", "email", email).status()).isEqualTo(403);
    assertThat(mailbox.linksTo(email)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"//example.net", "/\\example.net", "https://example.net", "/\t/example.net"})
  void signingInNeverLeadsOffTheSite(String next) {
    assertThat(new Visitor(guarded).redeem(askForLink(ANN, next)).header("Location"))
        .isEqualTo("/");
  }

  @Test
  void aMailboxGetsFiveLinksAndOthersAreNotHeldUp() {
    Visitor visitor = new Visitor(guarded);
    List<Reply> replies =
        IntStream.range(0, 6).mapToObj(i -> visitor.submit("/sign-in", "email", ANN)).toList();

    assertThat(replies).extracting(Reply::status).containsExactly(200, 200, 200, 200, 200, 429);
    assertThat(replies.get(5).header("Retry-After")).isEqualTo("180");
    assertThat(visitor.submit("/sign-in", "email", "ann+1@example.com").status()).isEqualTo(429);
    assertThat(mailbox.linksTo(ANN)).hasSize(5);
    assertThat(visitor.submit("/sign-in", "email", "bob@example.org").status()).isEqualTo(200);
  }

  @Test
  void aTeamThatSignsInTogetherGetsOneLinkEach() {
    List<String> team =
        IntStream.range(0, 60).mapToObj(i -> "member" + i + "@example.com").toList();

    team.parallelStream().forEach(email -> new Visitor(guarded).submit("/sign-in", "email", email));

    assertThat(team).allSatisfy(email -> assertThat(mailbox.linksTo(email)).hasSize(1));
  }

  @Test
  void aMailThatTheServerRefusesIsReportedAndLeavesNoLink() throws Exception {
    Reply page = new Visitor(guarded).submit("/sign-in", "email", "unknown@example.com");

    assertThat(page.status()).isEqualTo(503);
    assertThat(page.response().body()).contains("could not be sent");
    assertThat(postgres.count("askwire_app.credential")).isZero();
  }

  @Test
  void mailsThatWereNotSentDoNotCountAsLinks() {
    assertThat(
            IntStream.range(0, 7)
                .map(
                    i ->
                        new Visitor(guarded)
                            .submit("/sign-in", "email", "unknown@example.com")
                            .status()))
        .containsOnly(503);
  }

  @Test
  void anExpiredLinkAndAMistypedAddressRememberTheThread() throws Exception {
    Reply sent = new Visitor(guarded).submit("/sign-in", "email", ANN, "next", "/thread/13");
    postgres.execute("update askwire_app.credential set expires_at = now() - interval '1 min'");

    assertThat(sent.response().body()).contains("next=%2Fthread%2F13");
    assertThat(new Visitor(guarded).open(mailbox.linksTo(ANN).get(0)).response().body())
        .contains("value=\"/thread/13\"");
  }

  @Test
  void aSecondClickOnTheLinksButtonSignsInToo() {
    String link = askForLink(ANN, "/thread/13");
    String showing =
        Visitor.find("name=\"showing\" value=\"([^\"]+)", new Visitor(guarded).open(link));
    String token = link.substring(link.indexOf('=') + 1);

    assertThat(
            atOnce(
                2,
                () ->
                    new Visitor(guarded)
                        .submit("/sign-in/link", "token", token, "showing", showing)))
        .map(reply -> reply.header("Location"))
        .containsExactly("/thread/13", "/thread/13");
  }

  @Test
  void withNoDomainNobodyGetsInAndTheLogNamesTheSetting() throws Exception {
    String earlier = signedIn(ANN).newApiToken();
    try (App closed =
        new App(postgres, Map.of("ASKWIRE_AUTH", "", "ASKWIRE_SMTP_URL", mailbox.url()))) {
      closed.awaitReady();

      assertThat(new Visitor(closed).submit("/sign-in", "email", "bob@example.com").status())
          .isEqualTo(403);
      assertThat(mailbox.linksTo("bob@example.com")).isEmpty();
      closed.post("/question", POST, "Authorization", earlier).json(401);
      assertThat(closed.log())
          .filteredOn(line -> line.contains("ASKWIRE_ALLOWED_DOMAINS"))
          .hasSize(1);
    }
  }
}
