// name: read_version
MATCH (schema:KgpSchema)
RETURN schema.version AS version, schema.digest AS digest

// name: await_indexes
CALL db.awaitIndexes(3600)

// name: write_version
MERGE (schema:KgpSchema {name: 'kgplatform'})
SET schema.version = $version, schema.digest = $digest

// name: labels_in_use
// Other labels of ours are only ever reached from these.
CALL db.labels() YIELD label
WHERE label IN ['Paper', 'Author', 'Element', 'Entity', 'Source', 'Alias', 'Run', 'RunState', 'PendingWrite']
  AND EXISTS { MATCH (node) WHERE label IN labels(node) }
RETURN label ORDER BY label

// name: own_constraint
SHOW CONSTRAINTS YIELD name WHERE name = 'kgp_schema_name'
