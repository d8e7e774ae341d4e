package io.askwire.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Checks OAuth 1.0a signatures by RFC 5849, with none of the code that makes them. */
record OAuthSignature(String consumerKey, String consumerSecret, String token, String tokenSecret) {
  private static final Pattern PARAMETER = Pattern.compile("(oauth_\\w+)=\"([^\"]*)\"");

  /** The form holds the fields of a form-encoded body; a JSON body is not signed. */
  boolean verifies(String authorization, String method, String url, Map<String, String> form) {
    var parameters = new TreeMap<>(form);
    PARAMETER
        .matcher(authorization)
        .results()
        .forEach(match -> parameters.put(match.group(1), URLDecoder.decode(match.group(2), UTF_8)));
    String signature = parameters.remove("oauth_signature");
    String signed =
        parameters.entrySet().stream()
            .map(entry -> encode(entry.getKey()) + "=" + encode(entry.getValue()))
            .collect(joining("&"));
    long timestamp = Long.parseLong(parameters.getOrDefault("oauth_timestamp", "0"));
    return authorization.startsWith("OAuth ")
        && consumerKey.equals(parameters.get("oauth_consumer_key"))
        && token.equals(parameters.get("oauth_token"))
        && "HMAC-SHA1".equals(parameters.get("oauth_signature_method"))
        && parameters.containsKey("oauth_nonce")
        && Math.abs(Instant.now().getEpochSecond() - timestamp) < 300
        && sign(method + "&" + encode(url) + "&" + encode(signed)).equals(signature);
  }

  private String sign(String base) {
    try {
      var mac = Mac.getInstance("HmacSHA1");
      String key = encode(consumerSecret) + "&" + encode(tokenSecret);
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA1"));
      return Base64.getEncoder().encodeToString(mac.doFinal(base.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String encode(String value) {
    return URLEncoder.encode(value, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }
}
