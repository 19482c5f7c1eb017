// name: extent
CALL () { MATCH (node) RETURN count(*) AS nodes, coalesce(max(id(node)), -1) AS last_node }
CALL () { MATCH ()-[edge]->() RETURN count(*) AS relationships, coalesce(max(id(edge)), -1) AS last_edge }
RETURN nodes, relationships, last_node, last_edge

// name: read_nodes
UNWIND range($first, $last) AS number
MATCH (node) WHERE id(node) = number
RETURN collect([number, labels(node), properties(node)]) AS rows

// name: write_nodes
// The procedure stores a vector as 32-bit numbers, as it was.
UNWIND $rows AS row
CREATE (node:$(row[1]))
SET node = row[2]
WITH row, node
CALL (row, node) {
  UNWIND keys(row[3]) AS name
  CALL db.create.setNodeVectorProperty(node, name, row[3][name])
}
RETURN collect([row[0], id(node)]) AS numbers

// name: read_edges
UNWIND range($first, $last) AS number
MATCH (head)-[edge]->(tail) WHERE id(edge) = number
RETURN collect([id(head), id(tail), type(edge), properties(edge)]) AS rows

// name: write_edges
UNWIND $rows AS row
MATCH (head) WHERE id(head) = row[0]
MATCH (tail) WHERE id(tail) = row[1]
CREATE (head)-[edge:$(row[2])]->(tail)
SET edge = row[3]

// name: constraints
SHOW CONSTRAINTS YIELD createStatement

// name: indexes
SHOW INDEXES YIELD createStatement, type, owningConstraint
WHERE type <> 'LOOKUP' AND owningConstraint IS NULL
RETURN createStatement

// name: set_password
ALTER CURRENT USER SET PASSWORD FROM $old TO $new
