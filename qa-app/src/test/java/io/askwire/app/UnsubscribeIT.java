package io.askwire.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnsubscribeIT extends OnPages {
  private static final String ONE_CLICK = "List-Unsubscribe=One-Click";

  @BeforeEach
  void askUnderATagThatTwoFollow() throws SQLException {
    postgres.execute(
        """
        insert into question (email, text, tags) values ('ann@example.com', 'Why?', '{java}');
        insert into askwire_app.follow (email, tag)
        values ('ann@example.com', 'java'), ('bob@example.com', 'java'), ('bob@example.com', 'go')
        """);
  }

  @Test
  void aVisitOffersChoicesAndChangesNothing() throws Exception {
    assertThat(all("<button value=\"(.*?)\"", page(link("1:bob@example.com"))))
        .containsExactly("question:1", "tag:java", "all");
    assertThat(postgres.count("askwire_app.mute")).isZero();
  }

  @Test
  void aChoiceCanBeUndoneEvenAfterTheQuestionIsGone() throws Exception {
    String link = link("7:bob@example.com");
    assertThat(html(submit(link, "mute=all"), 200)).containsOnlyOnce("Undo");
    assertThat(postgres.count("askwire_app.mute")).isEqualTo(1);
    html(submit(link, "unmute=all"), 200);
    assertThat(postgres.count("askwire_app.mute")).isZero();
  }

  @Test
  void oneClickMutesTheQuestionAndEndsAFollowThatAloneBroughtTheMail() throws Exception {
    html(submit(link("1:ann@example.com"), ONE_CLICK), 200);
    String part =
        "--b\r\nContent-Disposition: form-data; name=\"List-Unsubscribe\"\r\n\r\nOne-Click\r\n--b--\r\n";
    html(
        app.post(
            link("1:bob@example.com"), part, "Content-Type", "multipart/form-data; boundary=b"),
        200);

    assertThat(postgres.count("askwire_app.mute where question_id = 1")).isEqualTo(2);
    assertThat(
            postgres.select(
                "select string_agg(left(email, 4) || tag, ' ' order by email) from askwire_app.follow"))
        .isEqualTo("ann@java bob@go");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "insert into answer (question_id, email, text) values (1, 'bob@example.com', 'So')",
        "delete from question"
      })
  void oneClickEndsTheFollowsBehindTheMailWhateverCameSinceAndUndoResumesThem(String since)
      throws Exception {
    String link = link("1:bob@example.com\njava\ngo");
    String bobs = "askwire_app.follow where email = 'bob@example.com'";
    postgres.execute(since);

    assertThat(html(submit(link, ONE_CLICK), 200)).contains("no longer follows go and java");
    assertThat(postgres.count(bobs)).isZero();

    assertThat(html(submit(link, "unmute=question:1"), 200)).contains("again follows go and java");
    assertThat(postgres.count(bobs)).isEqualTo(2);
    assertThat(postgres.count("askwire_app.mute")).isZero();
  }

  @Test
  void thePageSaysWhoseMailItChanges() throws Exception {
    signIn("ann@example.com");

    assertThat(page(link("1:bob@example.com\n")))
        .contains("It changes the mail of bob@example.com")
        .doesNotContain("class=\"me\"");
  }

  @Test
  void anAlteredLinkChangesNothing() throws Exception {
    String forged =
        link("1:ann@example.com").split("\\.", 2)[0]
            + "."
            + link("1:bob@example.com").split("\\.", 2)[1];
    assertThat(html(submit(forged, ONE_CLICK), 404)).contains("altered");
    assertThat(postgres.count("askwire_app.mute")).isZero();
  }

  private static String link(String recipient) throws Exception {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    String key = postgres.select("select value from askwire_app.secret where name = 'unsubscribe'");
    String payload = base64.encodeToString(recipient.getBytes(StandardCharsets.UTF_8));
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key.getBytes(StandardCharsets.UTF_8), "HmacSHA256"));
    byte[] signature = Arrays.copyOf(mac.doFinal(payload.getBytes(StandardCharsets.UTF_8)), 16);
    return "/unsubscribe/" + payload + "." + base64.encodeToString(signature);
  }
}
