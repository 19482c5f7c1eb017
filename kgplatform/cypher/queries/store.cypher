// name: lock
// Writers take turns, so that two loads cannot each create the same work.
MATCH (schema:KgpSchema)
SET schema.version = schema.version

// name: cited_ids
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
WITH id, [(paper)-[:CITES]->(cited) | cited.id] AS cited
WHERE cited <> []
RETURN id, cited

// name: add_printed_citations
UNWIND $rows AS row
MATCH (citing:Paper {id: row.id})
UNWIND row.edges AS edge
MATCH (cited:Paper {id: edge[0]})
CREATE (citing)-[cites:CITES]->(cited)
SET cites = edge[1]

// name: add_listed_citations
// Rows name papers by position in $ids, so that each is looked up once however often it is cited.
CALL () {
  UNWIND $ids AS id
  MATCH (paper:Paper {id: id})
  RETURN collect(paper) AS papers
}
UNWIND $rows AS row
WITH papers, row, papers[row.citing] AS citing
UNWIND row.cited AS position
WITH citing, papers[position] AS cited
CREATE (citing)-[:CITES]->(cited)

// name: update_citations
// `listed` marks a printed citation that a list or record gave too, so that it outlives the text.
UNWIND $rows AS row
MATCH (citing:Paper {id: row.id})-[cites:CITES]->(cited)
WHERE cited.id IN keys(row.edges)
SET cites += row.edges[cited.id]
WITH cites
WHERE cites.entries IS NOT NULL
SET cites.listed = true

// name: add_reviews
UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
WITH row, paper, [(paper)<-[:REVIEWS]-(review) | review.text] AS known
WITH paper, size(known) AS first, [review IN row.reviews WHERE NOT review.text IN known] AS reviews
UNWIND range(0, size(reviews) - 1) AS index
CREATE (review:Review)-[:REVIEWS]->(paper)
SET review = reviews[index], review.position = first + index
