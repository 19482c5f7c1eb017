// name: pending
MATCH (paper:Paper)
WHERE (paper.has_text OR paper.abstract IS NOT NULL)
  AND (paper.concepts_scope IS NULL OR (paper.has_text AND NOT paper.concepts_scope IN [$scope, 'full']))
RETURN paper.id AS id
ORDER BY id

// name: mark_pending
MATCH (paper:Paper)
WHERE paper.concepts_scope IS NOT NULL
REMOVE paper.concepts_scope

// name: graphs
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
WHERE paper.concepts_scope IS NOT NULL AND paper.concept_graph IS NOT NULL
RETURN id, paper.concept_graph AS graph

// name: unchanged
UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
WHERE coalesce(paper.title, '') = row.title AND coalesce(paper.abstract, '') = row.abstract
  AND COUNT { (:Element {paper_id: row.id}) } = row.elements
RETURN row.id AS id

// name: remove
UNWIND $ids AS id
MATCH (:Paper {id: id})-[mention:MENTIONS]->(entity:Entity)
DELETE mention
WITH DISTINCT entity
CALL (entity) {
  MATCH (entity)-[relation]->(:Entity)
  WHERE relation.paper_id IN $ids
  DELETE relation
}
SET entity.unsettled = true
WITH entity
WHERE NOT EXISTS { (entity)<-[:MENTIONS]-() }
DETACH DELETE entity

// name: add_entities
UNWIND $entities AS row
MERGE (entity:Entity {key: row.key})
ON CREATE SET entity = row
ON MATCH SET entity.unsettled = true

// name: add_mentions
UNWIND $papers AS row
MATCH (paper:Paper {id: row.id})
SET paper.concepts_scope = $scope, paper.concept_graph = row.graph
WITH paper, row
UNWIND row.concepts AS concept
MATCH (entity:Entity {key: concept.key})
UNWIND concept.mentions AS properties
CREATE (paper)-[mention:MENTIONS]->(entity)
SET mention = properties

// name: add_relations
UNWIND $relations AS row
MATCH (head:Entity {key: row.head}), (tail:Entity {key: row.tail})
CREATE (head)-[relation:$(row.type)]->(tail)
SET relation = row.properties

// name: acronym_uses
// For each acronym that an unsettled entity has: the entities that it is linked to, and by how many papers.
MATCH (:Entity {unsettled: true})<-[seen:MENTIONS]-()
WHERE seen.acronym IS NOT NULL
WITH DISTINCT seen.acronym AS acronym
MATCH (paper)-[mention:MENTIONS {acronym: acronym}]->(entity)
RETURN acronym, mention.is_defined AS is_defined, entity.key AS key, count(DISTINCT paper) AS papers

// name: move_mentions
// Moves what papers say through an acronym that they do not define, from one entity to another.
UNWIND $moves AS move
MATCH (old:Entity {key: move.old})
MERGE (new:Entity {key: move.new})
ON CREATE SET new.name = move.acronym, new.type = old.type
SET new.unsettled = true, old.unsettled = true
WITH move, old, new
MATCH (paper)-[edge:MENTIONS {acronym: move.acronym, is_defined: false}]->(old)
CREATE (paper)-[copy:MENTIONS]->(new)
SET copy = properties(edge)
DELETE edge

// name: move_heads
UNWIND $moves AS move
MATCH (:Entity {key: move.old})-[edge {head_acronym: move.acronym}]->(tail), (new:Entity {key: move.new})
CREATE (new)-[copy:$(type(edge))]->(tail)
SET copy = properties(edge)
DELETE edge

// name: move_tails
UNWIND $moves AS move
MATCH (head)-[edge {tail_acronym: move.acronym}]->(:Entity {key: move.old}), (new:Entity {key: move.new})
CREATE (head)-[copy:$(type(edge))]->(new)
SET copy = properties(edge)
DELETE edge

// name: settle
// Each paper has one vote for an entity's name and one for its type.
MATCH (entity:Entity {unsettled: true})
WITH entity LIMIT $limit
CALL (entity) {
  MATCH (entity)<-[mention:MENTIONS]-(paper)
  WITH DISTINCT paper, mention.name AS name, mention.type AS type, mention.acronym AS acronym
  RETURN collect({name: name, type: type, acronym: acronym}) AS votes
}
REMOVE entity.unsettled
SET entity.name = head(COLLECT {
    UNWIND votes AS vote
    WITH vote.name AS name, count(*) AS papers
    RETURN name ORDER BY papers DESC, size(name) DESC, name DESC
  }),
  entity.type = head(COLLECT {
    UNWIND votes AS vote
    WITH vote.type AS type, count(*) AS papers
    RETURN type ORDER BY papers DESC, type
  }),
  entity.aliases = COLLECT {
    UNWIND votes AS vote
    UNWIND [vote.name, coalesce(vote.acronym, vote.name)] AS alias
    RETURN DISTINCT toLower(alias) AS spelling ORDER BY spelling
  }
FOREACH (_ IN CASE WHEN votes = [] THEN [1] ELSE [] END | DETACH DELETE entity)
RETURN count(*) AS settled
