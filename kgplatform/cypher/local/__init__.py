"""The Neo4j Community server that a home starts for itself."""
