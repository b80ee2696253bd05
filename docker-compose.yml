# Copy .env.example to .env, fill it in, and run `docker compose up --detach`. See docs/operating.md.
name: weekplate

x-app: &app
  build: .
  # Or `up` would go on running the image from before a `git pull`.
  pull_policy: build
  # By this name a container reaches a model or a mail server on the machine itself.
  extra_hosts:
    - host.docker.internal:host-gateway
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment: &environment
    SITE_URL: ${SITE_URL:?set it in .env to the address that people open}
    SECRET_KEY: ${SECRET_KEY:?set it in .env, as .env.example shows}
    ENCRYPTION_KEYS: ${ENCRYPTION_KEYS:?set it in .env, as .env.example shows}
    DATABASE_URL: postgres://weekplate:${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}@postgres:5432/weekplate
    REDIS_URL: redis://redis:6379/0
    WEEKPLATE_DATA_DIR: /data
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-background: &background
  <<: *app
  environment:
    <<: *environment
    WEEKPLATE_ALIVE_FILE: /tmp/alive
  healthcheck:
    test: ["CMD-SHELL", "find \"$$WEEKPLATE_ALIVE_FILE\" -mmin -1 | grep -q ."]
    interval: 30s
    start_period: 60s

services:
  migrate:
    <<: *app
    command: weekplate upgrade
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    command: weekplate serve --host 0.0.0.0 --port 8000 --processes ${WEB_PROCESSES:-2}
    ports:
      - ${WEB_ADDRESS:-127.0.0.1:8000}:8000
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/health', timeout=5)"]
      interval: 30s
      start_period: 60s

  worker:
    <<: *background
    command: celery --app nutrition_site worker --without-mingle

  beat:
    <<: *background
    command: celery --app nutrition_site beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: weekplate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start answers on its socket before it is ready.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "weekplate"]
      interval: 5s
      start_period: 60s

  # It holds only messages that the database can send again, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  postgres:
