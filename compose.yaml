# Boompje on PostgreSQL, for a proxy on the same machine. docs/hosting/server.md says what goes in .env.
services:
  boompje:
    build:
      context: .
      dockerfile: Containerfile
    env_file: .env
    environment:
      BOOMPJE_DATABASE_URL: postgresql://boompje@database/boompje
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      BOOMPJE_BACKUP_FOLDER: /data
      # The proxy arrives from the container network's gateway. Only this machine reaches the port.
      FORWARDED_ALLOW_IPS: "*"
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - backups:/data
    depends_on:
      database:
        condition: service_healthy
    stop_grace_period: 1m # for the last backup
    restart: unless-stopped

  database:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: boompje
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the first start sets the database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, boompje]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  backups:
  database:
