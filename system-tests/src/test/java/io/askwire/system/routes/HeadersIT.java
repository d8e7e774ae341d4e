package io.askwire.system.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.askwire.system.harness.Mail;
import io.askwire.system.harness.WebhookServer;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeUtility;
import org.junit.jupiter.api.Test;

/** The headers that a rule sets, as the receiver gets them. */
class HeadersIT extends OnEditedRoutes {
  @Test
  void aMailCarriesThemAndUsersTextAddsNoOther() throws Exception {
    String headers =
        """
        - setHeader: {name: From, simple: "${body.question.title} <team@example.com>"}
                - setHeader: {name: Reply-To, simple: "${body.question.email}"}
                - setHeader: {name: List-Id, constant: Questions <questions.example.com>}
                - setHeader: {name: X-Title, simple: "${body.question.title}"}
                - to: letter:""";
    console.putIntoForce(() -> routes.replace(QUESTION_RULE, "- to: letter:", headers));

    scenario.database.ask(
        "ada@example.com", "Bö, \"x\" <e@evil.example>\r\nBcc: e@evil.example", "The body.");

    Mail mail = scenario.settle().mails().get(0);
    assertThat(mail.recipients()).containsExactly("ada@example.com");
    assertThat(mail.sender()).isEqualTo("askwire@localhost");
    assertThat(InternetAddress.parse(mail.header("From")))
        .extracting(InternetAddress::getAddress, InternetAddress::getPersonal)
        .containsExactly(
            tuple("team@example.com", "Bö, \"x\" <e@evil.example> Bcc: e@evil.example"));
    assertThat(mail.header("Reply-To")).isEqualTo("ada@example.com");
    assertThat(mail.header("List-Id")).isEqualTo("Questions <questions.example.com>");
    assertThat(MimeUtility.decodeText(mail.header("X-Title")))
        .isEqualTo("Bö, \"x\" <e@evil.example> Bcc: e@evil.example");
    assertThat(mail.header("Bcc")).isNull();
  }

  @Test
  void aWebhookGetsEveryHeaderAndNoVariable() throws Exception {
    try (var hook = new WebhookServer()) {
      console.putIntoForce(
          () ->
              routes.write(
                  "hook.yaml",
                  """
                  - route:
                      id: to-hook
                      from:
                        uri: change:question.created
                        steps:
                          - setHeader: {name: Shared, constant: for them}
                          - setVariable: {name: Private, constant: for us}
                          - to: cloudevent:json
                          - to: outbox:hook
                  - route: {id: hook, from: {uri: "outbox:hook", steps: [to: "%s"]}}
                  """
                      .formatted(hook.url("/"))));

      scenario.database.ask("ada@example.com", "Hooked", "The body.");
      scenario.settle();

      var headers = hook.callsWith("Hooked").get(0).headers();
      assertThat(headers.allValues("Shared")).containsExactly("for them");
      assertThat(headers.allValues("Private")).isEmpty();
      console.putIntoForce(() -> routes.delete("hook.yaml"));
    }
  }
}
