# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Tell a question's followers of a new answer. Its author and the asker have their mail from earlier files.
- route:
    id: mail-answer-to-followers
    from:
      uri: change:answer.created
      parameters:
        forEach: question-follower
      steps:
        - setHeader:
            name: Subject
            simple: "Re: [Askwire] ${body.question.title}"
        - to: letter:templates/followed-question
        - to: outbox:mail
