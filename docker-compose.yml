# Neo4j with Graph Data Science, for `wikiquality --uri bolt://127.0.0.1:7687`. See docs/server.md.
services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 or more characters}"
      # The image fetches the GDS release for its own version, which for 5.26 is the 2.13 series.
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    volumes:
      - data:/data

volumes:
  data:
