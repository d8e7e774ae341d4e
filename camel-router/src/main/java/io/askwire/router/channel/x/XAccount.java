package io.askwire.router.channel.x;

import static java.util.Objects.requireNonNull;

import com.github.scribejava.core.builder.ServiceBuilder;
import com.github.scribejava.core.builder.api.DefaultApi10a;
import com.github.scribejava.core.model.OAuth1AccessToken;
import com.github.scribejava.core.model.OAuthConstants;
import com.github.scribejava.core.model.OAuthRequest;
import com.github.scribejava.core.model.Verb;
import com.github.scribejava.core.oauth.OAuth10aService;
import com.google.common.base.CharMatcher;
import io.askwire.router.support.Settings;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** The account in the {@code TWITTER_*} settings, which signs requests. */
public final class XAccount {
  private static final String CONSUMER_KEY = "TWITTER_CONSUMER_KEY";
  private static final String CONSUMER_SECRET = "TWITTER_CONSUMER_SECRET";
  private static final String ACCESS_TOKEN = "TWITTER_ACCESS_TOKEN";
  private static final String ACCESS_TOKEN_SECRET = "TWITTER_ACCESS_TOKEN_SECRET";
  private static final List<String> KEYS =
      List.of(CONSUMER_KEY, CONSUMER_SECRET, ACCESS_TOKEN, ACCESS_TOKEN_SECRET);
  private static final String MEANING =
      "its value as well: an X account needs all four TWITTER_ settings";

  private final URI posts;
  private final OAuth10aService signer;
  private final OAuth1AccessToken token;

  private XAccount(Settings settings, URI base) {
    posts = URI.create(CharMatcher.is('/').trimTrailingFrom(base.toString()) + "/2/tweets");
    signer =
        new ServiceBuilder(settings.require(CONSUMER_KEY, MEANING))
            .apiSecret(settings.require(CONSUMER_SECRET, MEANING))
            .build(new SigningOnly());
    token =
        new OAuth1AccessToken(
            settings.require(ACCESS_TOKEN, MEANING),
            settings.require(ACCESS_TOKEN_SECRET, MEANING));
  }

  public static Optional<XAccount> from(Settings settings) {
    boolean wanted =
        KEYS.stream().anyMatch(key -> settings.find(key).isPresent())
            && KEYS.stream().noneMatch(settings::isOff);
    return settings
        .url("ASKWIRE_X_URL", "https", "http")
        .filter(base -> wanted)
        .map(base -> new XAccount(settings, base));
  }

  URI posts() {
    return posts;
  }

  /** The Authorization header for one post. OAuth 1.0a leaves a JSON body out of the signature. */
  String authorization() {
    var request = new OAuthRequest(Verb.POST, posts.toString());
    signer.signRequest(token, request);
    return requireNonNull(request.getHeaders().get(OAuthConstants.HEADER));
  }

  /** The access token is given, so the steps that would fetch one are never taken. */
  private static final class SigningOnly extends DefaultApi10a {
    @Override
    public String getRequestTokenEndpoint() {
      throw new UnsupportedOperationException();
    }

    @Override
    public String getAccessTokenEndpoint() {
      throw new UnsupportedOperationException();
    }

    @Override
    protected String getAuthorizationBaseUrl() {
      throw new UnsupportedOperationException();
    }
  }
}
