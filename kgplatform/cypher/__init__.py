"""The only code that talks to Neo4j: the schema, the queries and the local server."""
