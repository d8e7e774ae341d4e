package io.askwire.system.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A self-signed server certificate with its key, made for this run. */
public record Certificate(KeyStore store) {
  private static final String ALIAS = "server";
  private static final String PASSWORD = "changeit";

  /** The name is in keytool's form, such as {@code ip:127.0.0.1} or {@code dns:example.com}. */
  public static Certificate issuedTo(String name) throws IOException, GeneralSecurityException {
    Path file = Machine.folder("certificate").resolve("server.p12");
    var keytool =
        Program.start(
            Machine.jdk("keytool"),
            Map.of(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-alias",
            ALIAS,
            "-dname",
            "CN=" + file.getParent().getFileName(),
            "-ext",
            "san=" + name,
            "-keystore",
            file.toString(),
            "-storepass",
            PASSWORD);
    keytool.awaitSuccess();
    return new Certificate(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()));
  }

  /** A value for {@code JAVA_TOOL_OPTIONS} that makes a JVM trust these certificates alone. */
  public static String trusting(Certificate... certificates)
      throws IOException, GeneralSecurityException {
    var trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    for (Certificate certificate : certificates) {
      trusted.setCertificateEntry(ALIAS + trusted.size(), certificate.store.getCertificate(ALIAS));
    }
    Path file = Machine.folder("trust").resolve("trust.p12");
    try (var out = Files.newOutputStream(file)) {
      trusted.store(out, PASSWORD.toCharArray());
    }
    return "-Djavax.net.ssl.trustStore='%s' -Djavax.net.ssl.trustStorePassword=%s"
        .formatted(file, PASSWORD);
  }

  /** A file with the certificate and its key, for a server that is not written in Java. */
  public Path pem() throws IOException, GeneralSecurityException {
    var base64 = Base64.getMimeEncoder();
    String block = "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n";
    byte[] key = store.getKey(ALIAS, PASSWORD.toCharArray()).getEncoded();
    return Files.writeString(
        Machine.folder("certificate").resolve("server.pem"),
        block.formatted(
                "CERTIFICATE", base64.encodeToString(store.getCertificate(ALIAS).getEncoded()))
            + block.formatted("PRIVATE KEY", base64.encodeToString(key)));
  }

  public SSLContext serverContext() throws GeneralSecurityException {
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    var context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }
}
