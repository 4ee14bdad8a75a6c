# Put POSTGRES_PASSWORD and Icebox's settings in a file named .env beside this one. See docs/deploying.md.
services:
  icebox:
    build: .
    restart: unless-stopped
    init: true
    # Requests in flight get 30 seconds.
    stop_grace_period: 60s
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgresql://icebox@postgres/icebox
      # Apart from the address, in which some characters would need escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set it in .env}
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:18-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: icebox
      POSTGRES_PASSWORD: *password
    volumes:
      # From 18 on, the image keeps its data in a folder under this one. Up to 17, the volume was /var/lib/postgresql/data.
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the server that sets up a new database listens on its socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=icebox]
      interval: 5s
      start_period: 1m

volumes:
  data:
  postgres:
