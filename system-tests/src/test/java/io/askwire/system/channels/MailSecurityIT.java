package io.askwire.system.channels;

import static io.askwire.system.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.askwire.system.harness.Certificate;
import io.askwire.system.harness.Mail;
import io.askwire.system.harness.Program;
import io.askwire.system.harness.Scenario;
import io.askwire.system.harness.SmtpServer;
import io.askwire.system.harness.SmtpServer.Attempt;
import io.askwire.system.harness.SmtpServer.Security;
import io.askwire.system.harness.SmtpServer.Step;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Certificates are checked, and a password travels under TLS or not at all. */
class MailSecurityIT {
  private static final String LOGIN = "mailer@example.com:p@ss:w/rd+1";
  private static final String LOGIN_IN_URL = "mailer%40example.com:p%40ss%3Aw%2Frd+1";

  private static Certificate valid;
  private static Certificate forAnotherHost;
  private static Certificate untrusted;

  @AutoClose private Scenario scenario;
  private SmtpServer smtp;

  @BeforeAll
  static void issueCertificates() throws Exception {
    valid = Certificate.issuedTo("ip:127.0.0.1");
    forAnotherHost = Certificate.issuedTo("dns:other.example.com");
    untrusted = Certificate.issuedTo("ip:127.0.0.1");
  }

  @BeforeEach
  void trustTwoOfThem() throws Exception {
    scenario = Scenario.withTables();
    smtp = scenario.smtp;
    scenario.settings.put("JAVA_TOOL_OPTIONS", Certificate.trusting(valid, forAnotherHost));
  }

  @Test
  void startTlsIsRequiredAndItsCertificateChecked() throws Exception {
    smtp.secure(Security.NONE, valid);
    Program router = startWithOneMail("smtp");
    assertTheRouterLeavesWithoutAWord();

    smtp.secure(Security.STARTTLS, forAnotherHost);
    assertTheRouterLeavesWithoutAWord();

    smtp.secure(Security.STARTTLS, untrusted);
    assertTheRouterLeavesWithoutAWord();

    smtp.secure(Security.STARTTLS, valid);
    assertSentUnderTls(router);
  }

  @Test
  void tlsChecksTheCertificateAndARefusedLoginParksNothing() throws Exception {
    smtp.secure(Security.TLS, untrusted);
    Program router = startWithOneMail("smtps");
    assertTheRouterLeavesWithoutAWord();

    smtp.secure(Security.TLS, forAnotherHost);
    assertTheRouterLeavesWithoutAWord();

    smtp.refuse(Step.LOGIN, "535 Bad credentials");
    smtp.secure(Security.TLS, valid);
    await("the login is refused").until(() -> !smtp.attempts(Step.LOGIN).isEmpty());

    smtp.behave();
    assertSentUnderTls(router);
  }

  private Program startWithOneMail(String scheme) {
    scenario.settings.put(
        "ASKWIRE_SMTP_URL", scheme + "://" + LOGIN_IN_URL + "@127.0.0.1:" + smtp.port());
    Program router = scenario.startRouter();
    scenario.database.askMany(1);
    return router;
  }

  private void assertTheRouterLeavesWithoutAWord() {
    await("the router has tried and left").until(() -> smtp.sessionsEndedSinceSecured() > 0);
    assertThat(smtp.attempts(Step.LOGIN)).isEmpty();
    assertThat(smtp.attempts(Step.SENDER)).isEmpty();
  }

  private void assertSentUnderTls(Program router) throws Exception {
    assertThat(scenario.settle().mails()).singleElement().matches(Mail::encrypted);
    assertThat(smtp.attempts(Step.LOGIN))
        .extracting(Attempt::argument, Attempt::encrypted)
        .containsOnly(tuple(LOGIN, true));
    assertThat(router.log()).doesNotContain("p@ss", "p%40ss");
  }
}
