// name: ping
RETURN 1

// name: sizes
CALL () { MATCH (paper:Paper) RETURN count(paper) AS works }
CALL () { MATCH ()-[cites:CITES]->() RETURN count(cites) AS citations }
CALL () { MATCH (paper:Paper) WHERE paper.has_text OR paper.abstract IS NOT NULL RETURN count(paper) AS own }
RETURN works, citations, own

// name: shelf
MATCH (paper:Paper) WHERE paper.has_text OR paper.abstract IS NOT NULL
WITH paper, COUNT { (paper)<-[:CITES]-() } AS cited_by
ORDER BY cited_by DESC, paper.title, paper.id SKIP $offset LIMIT $limit
RETURN paper.id AS id, paper.title AS title, coalesce(paper.authors, []) AS authors, paper.year AS year,
       paper.venue AS venue, coalesce(paper.has_text, false) AS has_text, cited_by

// name: elements
MATCH (element:Element {paper_id: $id})
RETURN element.position AS position, head([label IN labels(element) WHERE label <> 'Element']) AS kind,
       element.text AS text, element.page AS page
ORDER BY position

// name: structure_edges
MATCH (tail:Element {paper_id: $id})<-[edge:PARENT_OF|LEADS|CAPTIONS|REFERS_TO|INFERRED]-(head)
RETURN coalesce(head.position, -1) AS head, tail.position AS tail,
       coalesce(edge.relation, type(edge)) AS relation, edge.sub_relation AS sub_relation,
       edge.probability AS probability, edge:INFERRED AS inferred
ORDER BY tail, head, relation

// name: concepts
MATCH (:Paper {id: $id})-[mention:MENTIONS]->(entity:Entity)
WITH entity, count(mention) AS mentions, head(collect(mention.type)) AS type
WITH entity, mentions, type, COLLECT {
  MATCH (entity)-[relation {paper_id: $id}]->(tail:Entity) RETURN DISTINCT [type(relation), tail.key]
} AS links
RETURN entity.key AS key, entity.name AS name, coalesce(type, entity.type) AS type, mentions, links
ORDER BY mentions + size(links) DESC, key

// name: neighbours
MATCH (paper:Paper {id: $id})
RETURN COUNT { (paper)-[:CITES]-() } AS total,
  COLLECT {
    MATCH (paper)-[:CITES]->(other)
    RETURN other.id ORDER BY COUNT { (other)<-[:CITES]-() } DESC, other.id LIMIT $limit
  } AS cited,
  COLLECT {
    MATCH (paper)<-[:CITES]-(other)
    RETURN other.id ORDER BY COUNT { (other)<-[:CITES]-() } DESC, other.id LIMIT $limit
  } AS citing

// name: among
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN id, coalesce(paper.title, left(head([(paper)<-[cites:CITES]-() | cites.raw]), 200), id) AS caption,
       paper.year AS year, COUNT { (paper)<-[:CITES]-() } AS weight,
       [(paper)-[:CITES]->(cited) WHERE cited.id IN $ids | cited.id] AS cited

// name: with_vectors
MATCH (paper:Paper) WHERE paper.citation_vector IS NOT NULL
RETURN count(paper) AS total

// name: mapped
MATCH (paper:Paper) WHERE paper.citation_vector IS NOT NULL
WITH paper, coalesce(paper.has_text, false) OR paper.abstract IS NOT NULL AS is_own,
     COUNT { (paper)<-[:CITES]-() } AS cited_by
ORDER BY is_own DESC, cited_by DESC, paper.id LIMIT $limit
RETURN paper.id AS id, paper.title AS title, paper.year AS year, paper.venue AS venue,
       paper.decision AS decision, is_own, cited_by
