CREATE CONSTRAINT entity_key IF NOT EXISTS FOR (entity:Entity) REQUIRE entity.key IS UNIQUE;
CREATE INDEX entity_name IF NOT EXISTS FOR (entity:Entity) ON (entity.name);
CREATE INDEX entity_unsettled IF NOT EXISTS FOR (entity:Entity) ON (entity.unsettled);
CREATE INDEX mention_acronym IF NOT EXISTS FOR ()-[mention:MENTIONS]-() ON (mention.acronym);
