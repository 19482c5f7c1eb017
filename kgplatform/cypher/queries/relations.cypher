// name: papers_with_text
MATCH (paper:Paper {has_text: true})
WHERE NOT $only_new OR NOT EXISTS { MATCH (first:Element {id: paper.id + '#0'}) WHERE first.vector IS NOT NULL }
RETURN paper.id AS id
ORDER BY id

// name: papers_with_summary
MATCH (paper:Paper)
WHERE NOT ($only_new AND paper.text_vector IS NOT NULL)
  AND NOT coalesce(paper.has_text, false) AND coalesce(paper.title, paper.abstract) IS NOT NULL
WITH paper.id AS id ORDER BY id
RETURN collect(id) AS ids

// name: summaries
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN collect([id, paper.title, paper.abstract]) AS summaries

// name: index
CREATE VECTOR INDEX text_vector IF NOT EXISTS FOR (paper:Paper) ON paper.text_vector
OPTIONS {indexConfig: {
  `vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false
}}

// name: index_drop
DROP INDEX text_vector IF EXISTS

// name: clear_papers
MATCH (paper:Paper) WHERE paper.text_vector IS NOT NULL
WITH paper LIMIT $limit
REMOVE paper.text_vector
RETURN count(*) AS cleared

// name: clear_elements
MATCH (element:Element) WHERE element.vector IS NOT NULL
WITH element LIMIT $limit
REMOVE element.vector
WITH element
CALL (element) {
  MATCH (element)<-[edge:PARENT_OF|LEADS|CAPTIONS|REFERS_TO]-()
  REMOVE edge.sub_relation, edge.probability
}
CALL (element) {
  MATCH (element)<-[edge:INFERRED]-()
  DELETE edge
}
RETURN count(*) AS cleared

// name: set_papers
UNWIND range(0, size($ids) - 1) AS row
MATCH (paper:Paper {id: $ids[row]})
CALL db.create.setNodeVectorProperty(paper, 'text_vector', $vectors[row])

// name: set_elements
// $edges has a map for each element, from an incoming edge's type and head position to its values.
UNWIND range(0, size($ids) - 1) AS row
MATCH (element:Element {id: $ids[row]})
CALL db.create.setNodeVectorProperty(element, 'vector', $vectors[row])
MATCH (element)<-[edge:PARENT_OF|LEADS|CAPTIONS|REFERS_TO]-(head)
WITH edge, $edges[row][type(edge) + toString(coalesce(head.position, -1))] AS values
SET edge.sub_relation = values[0], edge.probability = values[1]

// name: create_inferred
UNWIND $edges AS edge
MATCH (head:Element {id: edge.head})
MATCH (tail:Element {id: edge.tail})
MERGE (head)-[inferred:INFERRED {relation: edge.relation}]->(tail)
SET inferred.sub_relation = edge.sub_relation, inferred.probability = edge.probability
