package io.askwire.app.signin;

import io.askwire.app.http.Refusal;
import io.askwire.app.post.Fields;
import io.quarkus.oidc.UserInfo;
import jakarta.json.JsonString;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jspecify.annotations.Nullable;

/** What the provider says of a person. An address and its verification come from one source. */
record Claims(Function<String, @Nullable Object> source) {

  /** A provider may keep these claims out of the ID token, and give them as user info alone. */
  static Claims of(JsonWebToken idToken, UserInfo userInfo) {
    return new Claims(idToken.containsClaim("email_verified") ? idToken::getClaim : userInfo::get);
  }

  /** Many providers let people type any address into their profile. */
  String verifiedEmail() {
    if (text("email_verified").filter("true"::equals).isEmpty()) {
      throw Refusal.of(403, "Your organisation has not verified your address (email_verified).");
    }
    return Fields.email(text("email").orElse(""));
  }

  Optional<String> name() {
    return text("name");
  }

  private Optional<String> text(String claim) {
    return Optional.ofNullable(source.apply(claim))
        .map(value -> value instanceof JsonString json ? json.getString() : value.toString());
  }
}
