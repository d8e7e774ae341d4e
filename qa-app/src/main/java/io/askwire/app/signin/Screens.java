package io.askwire.app.signin;

import io.askwire.app.person.Person;
import io.askwire.app.settings.Settings;
import io.askwire.app.signin.Credentials.Kind;
import io.askwire.app.signin.Credentials.Token;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Renders this package's pages. Some show a secret, so none is stored by a browser. */
@Singleton
class Screens {
  @CheckedTemplate(basePath = "signin")
  static class Templates {
    private Templates() {}

    static native TemplateInstance form(
        String mode, String next, String email, @Nullable String error);

    static native TemplateInstance sent(String email, long minutes, String again);

    static native TemplateInstance confirm(String email, String token, String showing);

    static native TemplateInstance account(
        Person person,
        List<Token> tokens,
        @Nullable String fresh,
        @Nullable String error,
        String api,
        String key);
  }

  private final Settings settings;

  Screens(Settings settings) {
    this.settings = settings;
  }

  Response signIn(int status, Destination next, String email, @Nullable String error) {
    return page(status, Templates.form(settings.access().mode().name(), next.path(), email, error));
  }

  Response sent(String email, Destination next) {
    return page(
        200, Templates.sent(email, Kind.LINK.lifetime().toMinutes(), next.afterSignIn().path()));
  }

  Response confirm(String email, String token) {
    return page(200, Templates.confirm(email, token, UUID.randomUUID().toString()));
  }

  Response account(
      int status,
      Person person,
      List<Token> tokens,
      @Nullable Secret fresh,
      @Nullable String error) {
    String api = settings.link("/question").toString();
    return page(
        status,
        Templates.account(
            person,
            tokens,
            fresh == null ? null : fresh.text(),
            error,
            api,
            UUID.randomUUID().toString()));
  }

  private static Response page(int status, TemplateInstance template) {
    return Response.status(status)
        .type("text/html; charset=utf-8")
        .header("Cache-Control", "no-store")
        .entity(template.render())
        .build();
  }
}
