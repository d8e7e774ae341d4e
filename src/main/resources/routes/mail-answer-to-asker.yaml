# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Tell a question's author that an answer was posted or edited. A change gives an address one mail, and
# the earlier file wins, so whoever answers their own question gets only the answer's author's mail.
- route:
    id: mail-answer-to-asker
    from:
      uri: change:answer.created,answer.edited
      steps:
        - setHeader:
            name: To
            simple: "${body.question.email}"
        - setHeader:
            name: Subject
            simple: "Re: [Askwire] ${body.question.title}"
        - to: letter:templates/new-answer
        - to: outbox:mail
