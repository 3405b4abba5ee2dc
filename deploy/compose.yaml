# A team's server: PostgreSQL, two replicas, and Caddy to end TLS. See docs/operations.md.
# The name and the two secrets come from a file named .env beside this one.
name: agentboard

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Containerfile
  environment:
    AGENT_BOARD_PUBLIC_URL: https://${BOARD_HOST:?set it in .env to the public name of the server}
    AGENT_BOARD_PROXY: 172.30.87.2
    AGENT_BOARD_OP_TOKEN: ${AGENT_BOARD_OP_TOKEN:?set it in .env to the output of openssl rand -hex 32}
    AGENT_BOARD_DATABASE_URL: postgres://agentboard@postgres/agentboard?sslmode=disable
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env to the output of openssl rand -hex 32}
    AGENT_BOARD_CONFIG: /etc/agentboard/config.json
    AGENT_BOARD_POLICY: /etc/agentboard/policy.json
  depends_on:
    postgres:
      condition: service_healthy
  networks: [front, data]
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # 5 seconds for the proxy to notice, and 20 for requests to finish.
  stop_grace_period: 30s
  restart: unless-stopped

services:
  # Each has a home of its own. The folder is mounted, since an editor replaces a file.
  board-1:
    <<: *replica
    volumes: ["home-1:/var/lib/agentboard", "./config:/etc/agentboard:ro"]
  board-2:
    <<: *replica
    volumes: ["home-2:/var/lib/agentboard", "./config:/etc/agentboard:ro"]

  postgres:
    image: docker.io/library/postgres:15
    environment:
      POSTGRES_USER: agentboard
      POSTGRES_PASSWORD: *password
    healthcheck:
      # Over TCP, since a new cluster first answers on its socket while it is being set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=agentboard]
      interval: 5s
      retries: 12
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [data]
    restart: unless-stopped

  proxy:
    image: docker.io/library/caddy:2
    environment:
      BOARD_HOST: ${BOARD_HOST:?}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      front:
        ipv4_address: 172.30.87.2
    restart: unless-stopped

networks:
  front:
    ipam:
      config:
        # The others get the upper half, so that none can take the proxy's address.
        - subnet: 172.30.87.0/24
          ip_range: 172.30.87.128/25
  data:
    internal: true

volumes:
  home-1:
  home-2:
  database:
  certificates:
