# Production on one host: `deploy/make-env.sh`, then `docker compose up --build --detach`.
# Secrets come from .env and have no defaults; other settings go in settings.env, such as
# STACKPROOF_PUBLIC_URL and STACKPROOF_WEBHOOKS_ALLOW_PRIVATE.
# docs/operations.md is the guide.
name: stackproof

x-settings: &settings
  STACKPROOF_SECRETS: ${STACKPROOF_SECRETS:?run deploy/make-env.sh}
  STACKPROOF_REDIS_URL: redis://:${REDIS_PASSWORD:?run deploy/make-env.sh}@redis:6379/0
  STACKPROOF_TRUSTED_PROXIES: ${STACKPROOF_TRUSTED_PROXIES:-1}
  STACKPROOF_PROXY_SETS_RECEIPT_TIME: "on"
  STACKPROOF_BATCHES_IN_FLIGHT: ${STACKPROOF_BATCHES_IN_FLIGHT:-3} # Game-logic's workers, plus one.

x-databases:
  - &account-database
    STACKPROOF_ACCOUNT_DATABASE_URL: postgresql://account:${ACCOUNT_DB_PASSWORD:?run deploy/make-env.sh}@postgres:5432/account
  - &replay-database
    STACKPROOF_REPLAY_DATABASE_URL: postgresql://replay:${REPLAY_DB_PASSWORD:?run deploy/make-env.sh}@postgres:5432/replay
  - &scoring-database
    STACKPROOF_SCORING_DATABASE_URL: postgresql://scoring:${SCORING_DB_PASSWORD:?run deploy/make-env.sh}@postgres:5432/scoring

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local # It rotates; the default driver fills the disk.

x-probe: &probe
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

x-program: &program
  <<: *confined
  image: stackproof
  pull_policy: never
  init: true
  env_file: [{ path: settings.env, required: false }]

x-daemon: &daemon
  <<: *program
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-server: &server
  <<: *daemon
  expose: ["8000"]
  healthcheck:
    <<: *probe
    test:
      - CMD
      - python
      - -c
      - | # With no proxy, whatever http_proxy says.
        import urllib.request as web
        web.build_opener(web.ProxyHandler({})).open("http://127.0.0.1:8000/readyz")

x-worker: &worker
  <<: *daemon
  deploy: { replicas: 2 }
  healthcheck:
    <<: *probe
    test: [CMD, sh, -c, "find /tmp/heartbeat -mmin -1 | grep -q ."]

services:
  nginx:
    <<: *confined
    image: nginx:1.28
    user: nginx
    restart: unless-stopped
    stop_grace_period: 30s
    command: [nginx, -c, /etc/nginx/nginx.conf, -e, stderr, -g, "daemon off;"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    expose: ["8080"]
    ports: ["${STACKPROOF_LISTEN:-127.0.0.1:8000}:8080"]
    depends_on:
      account: { condition: service_healthy }
      game-logic: { condition: service_healthy }
      replay: { condition: service_healthy }
      scoring: { condition: service_healthy }
      web: { condition: service_healthy }
    healthcheck:
      <<: *probe
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8080/healthz"]

  account:
    <<: *server
    command: stackproof serve account --bind 0.0.0.0:8000
    environment: &account { <<: [*settings, *account-database] }
  account-worker:
    <<: *worker
    command: stackproof work account --heartbeat /tmp/heartbeat
    environment: *account

  game-logic:
    <<: *server
    command: stackproof serve game-logic --bind 0.0.0.0:8000
    environment: *settings
  game-logic-worker:
    <<: *worker
    command: stackproof work game-logic --heartbeat /tmp/heartbeat
    environment: *settings

  replay:
    <<: *server
    command: stackproof serve replay --bind 0.0.0.0:8000
    environment: &replay { <<: [*settings, *replay-database] }
  replay-worker:
    <<: *worker
    command: stackproof work replay --heartbeat /tmp/heartbeat
    environment: *replay

  scoring:
    <<: *server
    command: stackproof serve scoring --bind 0.0.0.0:8000
    environment: &scoring { <<: [*settings, *scoring-database] }
  scoring-worker:
    <<: *worker
    command: stackproof work scoring --heartbeat /tmp/heartbeat
    environment: *scoring

  web:
    <<: *server
    command: stackproof serve web --bind 0.0.0.0:8000
    environment:
      STACKPROOF_API_URL: http://nginx:8080 # For the previews of links.
      STACKPROOF_TRUSTED_PROXIES: ${STACKPROOF_TRUSTED_PROXIES:-1}

  migrate:
    <<: *program
    build: { context: ., dockerfile: deploy/Dockerfile }
    pull_policy: build
    command: stackproof migrate
    environment: &everything
      <<: [*settings, *account-database, *replay-database, *scoring-database]
    depends_on:
      postgres: { condition: service_healthy }

  # For an operator's commands: `docker compose run --rm ops create-admin`.
  ops:
    <<: *program
    profiles: [ops]
    entrypoint: [stackproof]
    environment: *everything

  # It holds only messages in flight and rate limits, and may lose them: so it has no volume.
  redis:
    <<: *confined
    image: redis:8
    user: redis
    restart: unless-stopped
    command: >-
      redis-server --bind 0.0.0.0 --port 6379 --requirepass ${REDIS_PASSWORD}
      --save "" --appendonly no --maxmemory 1gb --maxmemory-policy noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    expose: ["6379"]
    healthcheck:
      <<: *probe
      test: [CMD, redis-cli, -e, -p, "6379", ping]

  postgres:
    image: postgres:18
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256mb
    logging: *logging
    command: >-
      postgres -c listen_addresses=0.0.0.0 -c port=5432
      -c max_connections=300 -c shared_buffers=256MB
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-env.sh}
      ACCOUNT_DB_PASSWORD: ${ACCOUNT_DB_PASSWORD}
      REPLAY_DB_PASSWORD: ${REPLAY_DB_PASSWORD}
      SCORING_DB_PASSWORD: ${SCORING_DB_PASSWORD}
    volumes:
      - databases:/var/lib/postgresql
      - ./deploy/postgres-init.sh:/docker-entrypoint-initdb.d/services.sh:ro
    expose: ["5432"]
    healthcheck:
      <<: *probe
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --port, "5432"]

volumes:
  databases:
