# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Tell a question's author that it was posted or edited.
- route:
    id: mail-question
    from:
      uri: change:question.created,question.edited
      steps:
        - setHeader:
            name: To
            simple: "${body.question.email}"
        - setHeader:
            name: Subject
            simple: "[Askwire] ${body.question.title}"
        - to: letter:templates/question
        - to: outbox:mail
