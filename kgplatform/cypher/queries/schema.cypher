// name: read_version
MATCH (schema:KgpSchema)
RETURN schema.version AS version, schema.digest AS digest

// name: await_indexes
CALL db.awaitIndexes(3600)

// name: write_version
MERGE (schema:KgpSchema {name: 'kgplatform'})
SET schema.version = $version, schema.digest = $digest
