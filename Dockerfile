# One image for both programs: its command is `app` or `router`.
FROM maven:3.9.11-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -Dmaven.test.skip -pl qa-app,camel-router package

FROM eclipse-temurin:17.0.17_10-jre-jammy
WORKDIR /askwire
COPY --from=build /source/askwire askwire
COPY --from=build /source/qa-app/target/quarkus-app qa-app/target/quarkus-app
COPY --from=build /source/camel-router/target/lib camel-router/target/lib
COPY --from=build /source/camel-router/target/camel-router.jar camel-router/target/camel-router.jar
USER 10001:10001
ENTRYPOINT ["sh", "/askwire/askwire"]
CMD ["--help"]
