package io.askwire.system.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/**
 * An instance of Debian's Postfix on loopback, which wants STARTTLS and a login, and relays to the
 * test's own server. Postfix starts only as root; without that, or without it, the test is skipped.
 */
public final class Postfix implements AutoCloseable {
  private static final String SBIN = "/usr/sbin";
  private static final String PASSWORD = "postfix-password";

  private final int port = Machine.freePort();
  private final Path postfix = Machine.program("postfix", SBIN);
  private final Path home;
  private Program master;

  public Postfix(Certificate certificate, SmtpServer nextHop, String settings) throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"), "Postfix needs root");
    // Not under target/, which its own user may be unable to reach.
    home =
        Files.createTempDirectory(
            "postfix",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
    Files.createDirectory(home.resolve("queue"));
    Files.createFile(home.resolve("log"));
    Files.copy(certificate.pem(), home.resolve("server.pem"));
    Files.writeString(
        home.resolve("main.cf"),
        """
        compatibility_level = 3.6
        queue_directory = %1$s/queue
        data_directory = %1$s/data
        meta_directory = /etc/postfix
        maillog_file = %1$s/log
        maillog_file_prefixes = %1$s
        myhostname = postfix.test
        mydestination =
        alias_maps =
        inet_interfaces = 127.0.0.1
        inet_protocols = ipv4
        relayhost = [127.0.0.1]:%2$d
        smtp_dns_support_level = disabled
        smtpd_peername_lookup = no
        smtpd_tls_security_level = encrypt
        smtpd_tls_cert_file = %1$s/server.pem
        smtpd_sasl_auth_enable = yes
        cyrus_sasl_config_path = %1$s/sasl
        smtpd_sasl_local_domain = postfix.test
        smtpd_client_restrictions = permit_sasl_authenticated, reject
        smtpd_relay_restrictions = reject_unauth_destination
        smtpd_client_event_limit_exceptions =
        %3$s
        """
            .formatted(home, nextHop.port(), settings));
    Files.writeString(
        home.resolve("master.cf"),
        """
        127.0.0.1:%d inet n - n - - smtpd
        cleanup unix n - n - 0 cleanup
        qmgr unix n - n 300 1 qmgr
        tlsmgr unix - - n 1000? 1 tlsmgr
        rewrite unix - - n - - trivial-rewrite
        bounce unix - - n - 0 bounce
        defer unix - - n - 0 bounce
        trace unix - - n - 0 bounce
        proxymap unix - - n - - proxymap
        smtp unix - - n - - smtp
        relay unix - - n - - smtp
        anvil unix - - n - 1 anvil
        scache unix - - n - 1 scache
        postlog unix-dgram n - n - 1 postlogd
        """
            .formatted(port));
    addLogin();
    start();
  }

  public String url() {
    return "smtp://askwire:" + PASSWORD + "@127.0.0.1:" + port;
  }

  public void restartWith(String setting) throws IOException {
    close();
    Files.writeString(home.resolve("main.cf"), setting + "\n", StandardOpenOption.APPEND);
    start();
  }

  public long logLines(String text) throws IOException {
    return Files.readAllLines(home.resolve("log")).stream()
        .filter(line -> line.contains(text))
        .count();
  }

  @Override
  public void close() {
    Program.start(postfix, Map.of(), "-c", home.toString(), "abort").awaitSuccess();
    master.awaitExit();
  }

  private void start() throws IOException {
    long starts = logLines("daemon started");
    master = Program.start(postfix, Map.of(), "-c", home.toString(), "start-fg");
    master.awaitThat("Postfix runs", () -> logLines("daemon started") > starts);
  }

  private void addLogin() throws IOException {
    Path logins = Files.createDirectory(home.resolve("sasl")).resolve("logins");
    Files.writeString(
        home.resolve("sasl/smtpd.conf"),
        "pwcheck_method: auxprop\nauxprop_plugin: sasldb\nmech_list: PLAIN LOGIN\nsasldb_path: "
            + logins
            + "\n");
    Program.start(
            Machine.program("sh"),
            Map.of(),
            "-c",
            "echo $0 | $1 -p -c -f $2 -u postfix.test askwire && chown postfix $2",
            PASSWORD,
            Machine.program("saslpasswd2", SBIN).toString(),
            logins.toString())
        .awaitSuccess();
  }
}
