# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Tell an answer's author that it was posted or edited.
- route:
    id: mail-answer-author
    from:
      uri: change:answer.created,answer.edited
      steps:
        - setHeader:
            name: To
            simple: "${body.answer.email}"
        - setHeader:
            name: Subject
            simple: "Re: [Askwire] ${body.question.title}"
        - to: letter:templates/your-answer
        - to: outbox:mail
