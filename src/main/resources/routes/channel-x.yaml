# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Deliver posts to X through API v2, once their text is cut to size and mentions, tags and links nothing.
- route:
    id: channel-x
    from:
      uri: outbox:x
      parameters:
        requires: >-
          TWITTER_CONSUMER_KEY, TWITTER_CONSUMER_SECRET,
          TWITTER_ACCESS_TOKEN, TWITTER_ACCESS_TOKEN_SECRET, ASKWIRE_X_URL
        ordered: false
        concurrency: 1
      steps:
        - to: x:defuse
        - to: x:post
