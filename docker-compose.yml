# The service beside Neo4j. Both secrets must be given; docs/service.md has the commands.
services:
  neo4j:
    image: neo4j:5.26.30-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more letters and digits}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD", "bash", "-c", ": </dev/tcp/localhost/7687"]
      interval: 5s
      start_period: 120s
    restart: unless-stopped

  service:
    build: .
    init: true
    environment:
      KGP_TOKEN: ${KGP_TOKEN:?set KGP_TOKEN to 16 or more letters and digits}
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more letters and digits}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - models:/data
    # Uploads never reach a disk.
    tmpfs:
      - /tmp
    depends_on:
      neo4j:
        condition: service_healthy
    restart: unless-stopped

volumes:
  graph:
  models:
