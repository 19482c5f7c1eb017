"""The only code that talks to Neo4j: the schema, the queries and the local server."""

import sys

# The driver imports pandas wherever it is installed, which would add a third of a second to every command.
# A program that uses the package as a library keeps the driver as it is.
if "kgplatform.cli.main" in sys.modules and "pandas" not in sys.modules:
    sys.modules["pandas"] = None  # type: ignore[assignment]
    try:
        import neo4j  # noqa: F401
    finally:
        del sys.modules["pandas"]
