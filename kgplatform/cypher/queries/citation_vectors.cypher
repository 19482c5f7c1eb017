// name: citations
// Nodes go by their numbers, which are far cheaper to send than ids and hold within one query.
MATCH (paper:Paper)
WHERE EXISTS { (paper)-[:CITES]-() }
RETURN id(paper), paper.id, paper.title, [(paper)-[:CITES]->(cited) | id(cited)]

// name: clear
MATCH (paper:Paper) WHERE paper.citation_vector IS NOT NULL
WITH paper LIMIT $limit
REMOVE paper.citation_vector
RETURN count(*) AS cleared

// name: set
UNWIND range(0, size($ids) - 1) AS row
MATCH (paper:Paper {id: $ids[row]})
CALL db.create.setNodeVectorProperty(paper, 'citation_vector', $vectors[row])

// name: index
CREATE VECTOR INDEX citation_vector IF NOT EXISTS FOR (paper:Paper) ON paper.citation_vector
OPTIONS {indexConfig: {
  `vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false
}}

// name: index_drop
DROP INDEX citation_vector IF EXISTS

// name: by_id
UNWIND $ids AS id
MATCH (paper:Paper {id: id}) WHERE paper.citation_vector IS NOT NULL
RETURN id, paper.citation_vector AS vector

// name: page
MATCH (paper:Paper) WHERE paper.id >= $first AND paper.citation_vector IS NOT NULL
RETURN paper.id AS id, paper.citation_vector AS vector
ORDER BY paper.id LIMIT $limit

// name: without_vectors
MATCH (paper:Paper) WHERE paper.citation_vector IS NULL AND EXISTS { (paper)-[:CITES]-() }
RETURN paper.id AS id,
       [(paper)-[:CITES]->(cited) | cited.id] AS references,
       [(paper)<-[:CITES]-(citing) | citing.id] AS citing
