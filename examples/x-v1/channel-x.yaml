# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Deliver posts to X with camel-twitter, for an account that has access to API v1.1.
- route:
    id: channel-x
    from:
      uri: outbox:x
      parameters:
        requires: TWITTER_CONSUMER_KEY,TWITTER_CONSUMER_SECRET,TWITTER_ACCESS_TOKEN,TWITTER_ACCESS_TOKEN_SECRET
        ordered: false
        concurrency: 1
      steps:
        - to: x:defuse
        - doTry:
            steps:
              - to:
                  uri: twitter-timeline:user
                  parameters:
                    consumerKey: RAW({{env:TWITTER_CONSUMER_KEY}})
                    consumerSecret: RAW({{env:TWITTER_CONSUMER_SECRET}})
                    accessToken: RAW({{env:TWITTER_ACCESS_TOKEN}})
                    accessTokenSecret: RAW({{env:TWITTER_ACCESS_TOKEN_SECRET}})
            doCatch:
              # Error 187 says that X has this post already, so it counts as delivered.
              - exception:
                  - twitter4j.TwitterException
                onWhen:
                  simple: "${exception.errorCode} == 187"
                steps:
                  - stop: {}
