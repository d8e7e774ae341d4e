package io.askwire.router.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.askwire.router.outbox.Notification;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeaderCheckTest {
  private static final String TO = "setHeader: {name: To, constant: a@example.com}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mail | name: Cc, constant: b@example.com | a mail has one recipient",
        "mail | name: bcc, constant: b@example.com | a mail has one recipient",
        "mail | name: Message-ID, constant: x | Askwire writes a mail's Message-ID itself",
        "mail | name: Subjct, constant: x | the header Subjct would not be sent",
        "mail | name: AskwireHtm, constant: x | the header AskwireHtm would not be sent",
        "mail | name: To, constant: 'a@example.com, b@example.com' | To must be one single address",
        "mail | name: to, simple: '${body.question.email};b@example.com' | to must be one single address",
        "mail | name: Reply-To, constant: nobody | Reply-To must be one single address",
        "x | name: Subject, constant: x | the header Subject would not be sent",
        "hook | name: Cache-Control, constant: x | the header Cache-Control would not be sent",
        "hook | name: CamelHttpMethod, constant: PUT | the outbox does not store Camel's own headers"
      })
  void aHeaderThatWouldVanishIsRefused(String channel, String header, String cause) {
    RouteFiles files = sending(channel, header);

    assertThatThrownBy(() -> Folders.LOADER.load(files))
        .hasMessageStartingWith("a.yaml:")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mail | name: From, constant: 'Team, Inc. <team@example.com>' | From",
        "mail | name: reply-to, simple: '${body.question.email}' | Reply-To",
        "mail | name: X-Campaign, constant: x | X-Campaign",
        "mail | name: scratch, simple: '${header.scratch}x' | scratch",
        "hook | name: Cc, constant: 'a, b' | Cc"
      })
  void aHeaderThatIsSentOrReadIsStored(String channel, String header, String name) {
    List<Notification> messages = new ArrayList<>();
    try (RuleSet rules = Folders.LOADER.load(sending(channel, header))) {
      var unused =
          rules
              .rules()
              .get(0)
              .apply(Folders.asked("Why?"), (audience, change) -> List.of(), messages::add);
    }

    assertThat(messages).singleElement().matches(message -> message.headers().containsKey(name));
  }

  @Test
  void aHeaderCountsOnlyForTheSendsThatFollowItInItsBranch() {
    String branches =
        "multicast: {steps: [pipeline: {steps: [setHeader: {name: Cc, constant: x}, to: 'outbox:hook']}, to: 'outbox:mail']}";
    String render = "to: letter:templates/question";
    Folders.LOADER.load(Folders.withRule("change:question.created", TO, render, branches)).close();

    RouteFiles late =
        Folders.withRule(
            "change:question.created",
            TO,
            render,
            "to: outbox:mail",
            "setHeader: {name: Subject, constant: x}");
    assertThatThrownBy(() -> Folders.LOADER.load(late))
        .hasMessageContaining("Subject is set where no to: outbox: follows");
  }

  @Test
  void aVariableReachesTheTemplateAndIsNotStored() {
    RouteFiles files =
        Folders.withRule(
            "change:question.created",
            "setVariable: {name: secret, constant: kept}",
            "to: mustache:a.txt",
            "to: outbox:hook");
    files.files().put("a.txt", "{{variables.secret}}");
    List<Notification> messages = new ArrayList<>();
    try (RuleSet rules = Folders.LOADER.load(files)) {
      var unused =
          rules
              .rules()
              .get(0)
              .apply(Folders.asked("Why?"), (audience, change) -> List.of(), messages::add);
    }

    assertThat(messages).extracting(Notification::body).containsExactly("kept");
    assertThat(messages.get(0).headers()).isEmpty();
  }

  private static RouteFiles sending(String channel, String header) {
    return Folders.withRule(
        "change:question.created",
        TO,
        "setHeader: {" + header + "}",
        "to: letter:templates/question",
        "to: outbox:" + channel);
  }
}
