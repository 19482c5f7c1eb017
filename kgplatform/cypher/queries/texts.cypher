// name: known_sources
UNWIND $digests AS digest
MATCH (:Source {digest: digest})-[:SOURCE_OF]->(paper)
RETURN digest, paper.id AS id

// name: current_sources
UNWIND $ids AS id
MATCH (:Paper {id: id})<-[:SOURCE_OF]-(source)
WHERE source.layout IS NOT NULL
RETURN id, source.path AS path, source.has_pages AS has_pages

// name: remove
// Leaves the citations that a list or record also gave, and returns the works that lost one.
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
REMOVE paper.concepts_scope
WITH paper
CALL (paper) {
  MATCH (element:Element {paper_id: paper.id})
  // Deleting alone leaves in the indexes what a merge has set earlier in this transaction.
  REMOVE element.id, element.paper_id
  DETACH DELETE element
}
CALL (paper) {
  MATCH (paper)<-[:SOURCE_OF]-(source)
  REMOVE source.layout
}
MATCH (paper)-[cites:CITES]->(cited)
WHERE cites.entries IS NOT NULL
CALL (cites) { WITH cites WHERE cites.listed IS NULL DELETE cites }
RETURN collect(DISTINCT cited.id) AS uncited

// name: keep_listed
UNWIND $ids AS id
MATCH (:Paper {id: id})-[cites:CITES {listed: true}]->()
SET cites = {}

// name: add_sources
UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
CREATE (source:Source)-[:SOURCE_OF]->(paper)
SET source = row.source

// name: add_elements
// Edges name their ends by position in the list of new nodes, which spares two index lookups each.
// The paper comes last in that list, at position -1.
UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
CALL (row) {
  UNWIND range(0, size(row.elements) - 1) AS position
  CREATE (element:Element:$(row.labels[position]))
  SET element = row.elements[position]
  RETURN collect(element) AS elements
}
WITH row, elements + paper AS nodes
CALL (row, nodes) {
  UNWIND row.PARENT_OF AS edge WITH nodes[edge[0]] AS head, nodes[edge[1]] AS tail
  CREATE (head)-[:PARENT_OF]->(tail)
}
CALL (row, nodes) {
  UNWIND row.LEADS AS edge WITH nodes[edge[0]] AS head, nodes[edge[1]] AS tail
  CREATE (head)-[:LEADS]->(tail)
}
CALL (row, nodes) {
  UNWIND row.CAPTIONS AS edge WITH nodes[edge[0]] AS head, nodes[edge[1]] AS tail
  CREATE (head)-[:CAPTIONS]->(tail)
}
CALL (row, nodes) {
  UNWIND row.REFERS_TO AS edge WITH nodes[edge[0]] AS head, nodes[edge[1]] AS tail
  CREATE (head)-[:REFERS_TO]->(tail)
}
CALL (row, nodes) {
  UNWIND row.markers AS group
  MATCH (cited:Paper {id: group[0]})
  UNWIND group[1] AS marker
  WITH cited, marker, nodes[marker[0]] AS element
  CREATE (element)-[:CITES_IN_TEXT {start: marker[1], end: marker[2]}]->(cited)
}
