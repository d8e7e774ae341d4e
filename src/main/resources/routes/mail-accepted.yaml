# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Tell an answer's author that it was accepted.
- route:
    id: mail-accepted
    from:
      uri: change:answer.accepted
      steps:
        - setHeader:
            name: To
            simple: "${body.answer.email}"
        - setHeader:
            name: Subject
            simple: "Re: [Askwire] ${body.question.title}"
        - to: letter:templates/accepted
        - to: outbox:mail
