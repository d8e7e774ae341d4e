# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Posts each photo to a function, and commits its offset only after the function has answered 2xx.
- errorHandler:
    defaultErrorHandler:
      redeliveryPolicy:
        maximumRedeliveries: -1
        redeliveryDelay: "1000"
        retryAttemptedLogLevel: WARN
        allowRedeliveryWhileStopping: false

# A consumer that has lost its partitions can never commit. It must rejoin the group, not retry.
- onException:
    exception:
      - org.apache.kafka.common.KafkaException
    redeliveryPolicy:
      maximumRedeliveries: 0

- route:
    id: photos
    from:
      uri: kafka:album.public.photos
      parameters:
        brokers: "{{env:KAFKA_BROKERS:localhost:9092}}"
        groupId: photo-function
        autoOffsetReset: earliest
        autoCommitEnable: false
        allowManualCommit: true
        # Else the next photo's commit would cover one that failed.
        breakOnFirstError: true
        maxPollRecords: 10
        # How soon the others take over from a consumer that was killed.
        sessionTimeoutMs: 6000
        heartbeatIntervalMs: 1000
        valueDeserializer: org.apache.kafka.common.serialization.ByteArrayDeserializer
      steps:
        - filter:
            # A tombstone has no body.
            simple: "${body} != null"
            steps:
              - log: "Posting offset ${header.kafka.OFFSET} of partition ${header.kafka.PARTITION}"
              - removeHeaders:
                  pattern: "*"
                  excludePattern: askwire-event-id|CamelKafkaManualCommit
              - convertHeaderTo:
                  name: askwire-event-id
                  type: String
              - setHeader:
                  name: Content-Type
                  constant: application/json
              - to:
                  uri: "{{env:FUNCTION_URL:http://127.0.0.1:7071}}"
                  parameters:
                    httpMethod: POST
        - script:
            simple: "${header.CamelKafkaManualCommit.commit()}"
