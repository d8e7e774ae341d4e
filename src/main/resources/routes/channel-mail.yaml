# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Deliver mail. The pool keeps its connections to ASKWIRE_SMTP_URL, at most one for each sender.
- route:
    id: channel-mail
    from:
      uri: outbox:mail
      parameters:
        requires: ASKWIRE_SMTP_URL
        ordered: false
        concurrency: 32
      steps:
        - to: mime:message
        - to:
            uri: smtp:pool
            parameters:
              javaMailSender: "#smtpPool"
