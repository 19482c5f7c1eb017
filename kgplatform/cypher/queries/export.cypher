// A table's query returns its rows as one list, which is many times quicker to send than a record each.
// The names of the columns are in export.py.

// name: all_ids
MATCH (paper:Paper)
RETURN collect(paper.id) AS rows

// name: own_ids
UNWIND $ids AS id
MATCH (paper:Paper {id: id}) WHERE paper.has_text OR paper.origin > 0
RETURN collect(id) AS rows

// name: neighbours
UNWIND $ids AS id
MATCH (:Paper {id: id})-[:CITES]-(other)
RETURN collect(DISTINCT other.id) AS rows

// name: papers
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN collect([
  id, paper.title, paper.authors, paper.year, paper.venue, paper.doi, paper.arxiv_id, paper.url,
  paper.abstract, paper.has_text, paper.decision, paper.citation_count
]) AS rows

// name: citations
UNWIND $ids AS id
MATCH (:Paper {id: id})-[cites:CITES]->(cited)
RETURN collect([id, cited.id, cites.raw]) AS rows

// name: authors
UNWIND $ids AS id
MATCH (:Paper {id: id})<-[:WROTE]-(author)
RETURN collect(DISTINCT ['author:' + author.name, author.name]) AS rows

// name: authorships
UNWIND $ids AS id
MATCH (:Paper {id: id})<-[wrote:WROTE]-(author)
RETURN collect(['author:' + author.name, id, wrote.position]) AS rows

// name: concepts
UNWIND $ids AS id
MATCH (:Paper {id: id})-[:MENTIONS]->(entity)
RETURN collect(DISTINCT ['concept:' + entity.key, entity.name, entity.type]) AS rows

// name: mentions
UNWIND $ids AS id
MATCH (:Paper {id: id})-[:MENTIONS]->(entity)
WITH id, entity, count(*) AS mentions
RETURN collect([id, 'concept:' + entity.key, entity.name, mentions]) AS rows

// name: relations
MATCH (head:Entity)-[relation]->(tail)
WHERE relation.paper_id IN $ids
RETURN collect([
  'concept:' + head.key, 'concept:' + tail.key, type(relation), head.name, tail.name, relation.paper_id,
  relation.confidence, relation.sentence
]) AS rows

// name: elements
UNWIND $ids AS id
MATCH (element:Element {paper_id: id})
WITH id, element ORDER BY id, element.position
RETURN collect([
  element.id, id, element.position, head([label IN labels(element) WHERE label <> 'Element']), element.text,
  element.page
]) AS rows

// name: structure
UNWIND $ids AS id
MATCH (tail:Element {paper_id: id})<-[edge:PARENT_OF|LEADS|CAPTIONS|REFERS_TO|INFERRED]-(head)
RETURN collect([head.id, tail.id, type(edge), edge.sub_relation, edge.probability]) AS rows

// name: reviews
UNWIND $ids AS id
MATCH (:Paper {id: id})<-[:REVIEWS]-(review)
WITH id, review ORDER BY id, review.position
RETURN collect([id, review.rating, review.is_meta, review.text]) AS rows

// name: paper_vectors
UNWIND $ids AS id
MATCH (paper:Paper {id: id}) WHERE paper[$property] IS NOT NULL
RETURN collect([id, paper[$property]]) AS rows

// name: element_vectors
UNWIND $ids AS id
MATCH (element:Element {id: id}) WHERE element[$property] IS NOT NULL
RETURN collect([id, element[$property]]) AS rows
