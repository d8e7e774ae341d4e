# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Tell the followers of a new question's tags.
- route:
    id: mail-tag-followers
    from:
      uri: change:question.created
      parameters:
        forEach: tag-follower
      steps:
        - setHeader:
            name: Subject
            simple: "[Askwire] ${body.question.title}"
        - to: letter:templates/followed-tag
        - to: outbox:mail
