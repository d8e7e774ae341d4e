package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.app.harness.GuardedApp;
import io.askwire.app.harness.Reply;
import io.askwire.app.harness.Visitor;
import jakarta.ws.rs.POST;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AccountIT extends GuardedApp {
  private static final String ANN = "ann@example.com";
  private static final String BOB = "bob@example.com";

  @Test
  void aTokenActsAsItsOwnerUntilTheOwnerRevokesIt() throws Exception {
    Visitor bob = signedIn(BOB);
    String token = bob.newApiToken();
    guarded.post("/question", post(ANN, "Why?"), "Authorization", token).json(201);
    assertThat(postgres.select("select email from question")).isEqualTo(BOB);
    guarded.post("/account/tokens", "", "Authorization", token).isProblem(403, "API token");

    Reply account = bob.open("/account");
    assertThat(account.response().body()).doesNotContain(token.substring("Bearer ".length()));
    String revoke = Visitor.find("(/account/tokens/\\d+/revoke)", account);
    Visitor ann = signedIn(ANN);
    assertThat(ann.submit(revoke, "csrf", ann.csrfToken()).status()).isEqualTo(404);
    assertThat(bob.submit(revoke, "csrf", bob.csrfToken()).status()).isEqualTo(303);
    guarded.post("/question", POST, "Authorization", token).isProblem(401, "API token");
  }

  @Test
  void aWriteByCookieNeedsThatSessionsCsrfToken() throws Exception {
    Visitor ann = signedIn(ANN);
    String cookie = ann.cookieHeader();
    String another = signedIn(ANN).csrfToken();

    guarded.post("/question", POST, "Cookie", cookie).isProblem(403, "CSRF");
    guarded
        .post("/question", POST, "Cookie", cookie, "X-CSRF-Token", another)
        .isProblem(403, "CSRF");
    assertThat(ann.submit("/account/name", "name", "Eve", "csrf", another).status()).isEqualTo(403);
    guarded.post("/question", POST, "Cookie", cookie, "X-CSRF-Token", ann.csrfToken()).json(201);
    assertThat(postgres.count("question")).isEqualTo(1);
    assertThat(postgres.count("askwire_app.person")).isZero();
  }

  @Test
  void signingOutEndsTheSessionOnTheServer() {
    Visitor laptop = signedIn(ANN);
    Visitor phone = signedIn(ANN);
    Visitor tablet = signedIn(ANN);
    String copied = laptop.cookieHeader();

    laptop.submit("/sign-out", "csrf", laptop.csrfToken());
    guarded.send("GET", "/question", "", "Cookie", copied).json(401);
    assertThat(tablet.open("/account").status()).isEqualTo(200);

    phone.submit("/sign-out", "csrf", phone.csrfToken(), "everywhere", "true");
    assertThat(tablet.open("/account").status()).isEqualTo(303);
  }

  @Test
  void aNameIsShownAsTextAndIsAPseudonymUntilChosen() {
    Visitor ann = signedIn(ANN);
    String csrf = ann.csrfToken();
    String shown = "id=\"name\" name=\"name\" \\w+=\"([^\"]*)";
    assertThat(Visitor.find(shown, ann.open("/account"))).matches("Member \\p{XDigit}{6}");

    ann.submit("/account/name", "csrf", csrf, "name", " <b>Änn</b> {x} ");
    assertThat(ann.submit("/account/name", "csrf", csrf, "name", BOB).status()).isEqualTo(400);
    assertThat(Visitor.find(shown, ann.open("/account"))).isEqualTo("&lt;b&gt;Änn&lt;/b&gt; {x}");
  }

  @Test
  void aNameMustBeVisibleAndNobodyElses() {
    Visitor ann = signedIn(ANN);
    Visitor bob = signedIn(BOB);
    ann.submit("/account/name", "csrf", ann.csrfToken(), "name", "Ann Lee");

    assertThat(List.of("Ann Lee", "änn\u200b  LEE", "\u200b", "Member 00ff00", "Bob"))
        .map(name -> bob.submit("/account/name", "csrf", bob.csrfToken(), "name", name).status())
        .containsExactly(400, 400, 400, 400, 303);
  }

  @Test
  void reloadingANewTokensPageMakesNoSecondToken() {
    Visitor ann = signedIn(ANN);
    String key = Visitor.find("name=\"key\" value=\"([^\"]+)", ann.open("/account"));

    assertThat(
            Stream.generate(
                    () ->
                        ann.submit(
                            "/account/tokens",
                            "csrf",
                            ann.csrfToken(),
                            "purpose",
                            "CI",
                            "key",
                            key))
                .limit(2)
                .map(page -> Visitor.find("id=\"token\" value=\"([^\"]+)", page))
                .distinct())
        .hasSize(1);
    assertThat(ann.open("/account").response().body()).containsOnlyOnce("/revoke");
  }

  @Test
  void signingOutEverywhereOffersToEndTheTokensToo() {
    Visitor ann = signedIn(ANN);
    String token = ann.newApiToken();
    assertThat(ann.open("/account").response().body()).contains("name=\"tokens\"");

    ann.submit("/sign-out", "csrf", ann.csrfToken(), "everywhere", "true", "tokens", "true");

    guarded.send("GET", "/question", "", "Authorization", token).json(401);
  }

  @Test
  void anIdempotencyKeyIsEachPersonsOwn() {
    String ann = signedIn(ANN).newApiToken();
    String bob = signedIn(BOB).newApiToken();

    assertThat(List.of(ann, bob, ann, bob))
        .map(
            token ->
                guarded.post("/question", POST, "Authorization", token, "Idempotency-Key", "k"))
        .map(reply -> reply.json(201).path("id").asInt())
        .containsExactly(1, 2, 1, 2);
  }

  @Test
  void aBurstOfPostsIsCutAtTheLimitForThatPersonAlone() throws Exception {
    String ann = signedIn(ANN).newApiToken();
    String bob = signedIn(BOB).newApiToken();
    postgres.execute("delete from askwire_app.allowance");

    List<Reply> replies =
        atOnce(WRITES_PER_MINUTE + 3, () -> guarded.post("/question", POST, "Authorization", ann));

    assertThat(replies)
        .filteredOn(reply -> reply.status() == 429)
        .map(reply -> reply.header("Retry-After"))
        .containsExactly("6", "6", "6");
    assertThat(postgres.count("question")).isEqualTo(WRITES_PER_MINUTE);
    guarded.send("GET", "/question", "", "Authorization", ann).json(200);
    guarded.post("/question", POST, "Authorization", bob).json(201);
  }

  @Test
  void whatAnOpenSiteIssuedIsWorthNothingOnceSignInIsOn() {
    Visitor claimant = new Visitor(app);
    claimant.submit("/sign-in", "email", "root@example.com");
    String token = claimant.newApiToken();

    app.post("/question", "{\"text\": \"Why?\"}", "Authorization", token).json(201);
    guarded.send("GET", "/question", "", "Authorization", token).json(401);
    guarded.send("GET", "/question", "", "Cookie", claimant.cookieHeader()).json(401);
  }

  @Test
  void pagesAndRefusalsCarryTheStrictPolicy() {
    assertThat(List.of(guarded.get("/sign-in"), guarded.get("/question")))
        .allSatisfy(
            reply -> {
              assertThat(reply.header("Content-Security-Policy"))
                  .startsWith("default-src 'none'")
                  .doesNotContain("unsafe");
              assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
            });
  }
}
