# Askwire on one machine: `docker compose up --build --wait`. See docs/containers.md.
name: askwire

x-settings: &settings
  ASKWIRE_DB_URL: jdbc:postgresql://postgres:5432/askwire
  ASKWIRE_DB_USER: askwire
  ASKWIRE_DB_PASSWORD: &db-password ${ASKWIRE_DB_PASSWORD:-askwire}
  ASKWIRE_PUBLIC_URL: ${ASKWIRE_PUBLIC_URL:-http://localhost:${ASKWIRE_HTTP_PORT:-8080}}

x-patience: &patience
  interval: 5s
  timeout: 5s
  retries: 6
  start_period: 2m

services:
  postgres:
    image: postgres:17.7
    command: [postgres, -c, wal_level=logical]
    environment:
      POSTGRES_USER: askwire
      POSTGRES_PASSWORD: *db-password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *patience
      # Over TCP, which the image's first, temporary server does not answer.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, askwire]
    restart: unless-stopped

  mailhog:
    image: mailhog/mailhog:v1.0.1
    platform: linux/amd64
    env_file: mailhog/mailhog.env
    ports:
      - 127.0.0.1:${ASKWIRE_INBOX_PORT:-8025}:8025
    healthcheck:
      <<: *patience
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8025/api/v2/messages?limit=1"]
    restart: unless-stopped

  rabbitmq:
    image: rabbitmq:4.1.4-management
    # RabbitMQ files its data under the host's name, so that must not change.
    hostname: rabbitmq
    # A health check run as root could create the Erlang cookie first, unreadable to the server.
    user: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: askwire
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:-askwire}
    ports:
      - 127.0.0.1:5672:5672
      - 127.0.0.1:15672:15672
    volumes:
      - rabbitmq:/var/lib/rabbitmq
    healthcheck:
      <<: *patience
      test: [CMD, rabbitmq-diagnostics, -q, check_port_listener, "5672"]
      interval: 10s
      timeout: 10s
    restart: unless-stopped

  # A post notifies nobody before the router is first ready, and the router needs the tables.
  # Hence the order: tables, router, qa-app.
  tables:
    build: .
    command: [app, --tables-only]
    environment:
      <<: *settings
      ASKWIRE_AUTH: open
    depends_on:
      postgres: {condition: service_healthy}

  router:
    build: .
    command: [router]
    environment:
      <<: *settings
      ASKWIRE_ROUTER_HOST: 0.0.0.0
      ASKWIRE_ROUTES_DIR: /askwire/routes
      # The console stays closed until this is set.
      ASKWIRE_ROUTER_TOKEN:
      ASKWIRE_SMTP_URL: ${ASKWIRE_SMTP_URL:-smtp://mailhog:1025}
      ASKWIRE_MAIL_FROM: ${ASKWIRE_MAIL_FROM:-askwire@localhost}
      ASKWIRE_AMQP_STREAM: ${ASKWIRE_AMQP_STREAM:-}
      ASKWIRE_AMQP_URL: ${ASKWIRE_AMQP_URL:-amqp://askwire:${RABBITMQ_PASSWORD:-askwire}@rabbitmq:5672}
      # Passed on when set. Without the four keys, the X channel is off.
      ASKWIRE_X_URL:
      TWITTER_CONSUMER_KEY:
      TWITTER_CONSUMER_SECRET:
      TWITTER_ACCESS_TOKEN:
      TWITTER_ACCESS_TOKEN_SECRET:
    ports:
      - 127.0.0.1:${ASKWIRE_ROUTER_PORT:-8081}:8081
    volumes:
      - ./src/main/resources/routes:/askwire/routes:ro
    healthcheck:
      <<: *patience
      test: [CMD, curl, -fsS, "http://127.0.0.1:8081/q/health/ready"]
    depends_on:
      tables: {condition: service_completed_successfully}
      mailhog: {condition: service_started}
      rabbitmq: {condition: service_started}
    # Time to settle the mail in flight, so that a stop repeats none.
    stop_grace_period: 45s
    restart: unless-stopped

  qa-app:
    build: .
    command: [app]
    environment:
      <<: *settings
      ASKWIRE_HOST: 0.0.0.0
      ASKWIRE_AUTH: open
      # The network is Compose's own, and the port is published on loopback only.
      ASKWIRE_OPEN_TO_NETWORK: "true"
    ports:
      - 127.0.0.1:${ASKWIRE_HTTP_PORT:-8080}:8080
    healthcheck:
      <<: *patience
      test: [CMD, curl, -fsS, "http://127.0.0.1:8080/q/health/ready"]
    depends_on:
      router: {condition: service_healthy}
    restart: unless-stopped

volumes:
  postgres:
  rabbitmq:
