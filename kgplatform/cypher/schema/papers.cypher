CREATE CONSTRAINT kgp_schema_name IF NOT EXISTS FOR (schema:KgpSchema) REQUIRE schema.name IS UNIQUE;
CREATE CONSTRAINT paper_id IF NOT EXISTS FOR (paper:Paper) REQUIRE paper.id IS UNIQUE;
CREATE CONSTRAINT element_id IF NOT EXISTS FOR (element:Element) REQUIRE element.id IS UNIQUE;
CREATE CONSTRAINT author_name IF NOT EXISTS FOR (author:Author) REQUIRE author.name IS UNIQUE;
CREATE INDEX element_paper IF NOT EXISTS FOR (element:Element) ON (element.paper_id);
CREATE CONSTRAINT source_digest IF NOT EXISTS FOR (source:Source) REQUIRE source.digest IS UNIQUE;

// A citation finds its work through these, at a cost that does not grow with the graph.
CREATE INDEX paper_doi IF NOT EXISTS FOR (paper:Paper) ON (paper.doi);
CREATE INDEX paper_arxiv_id IF NOT EXISTS FOR (paper:Paper) ON (paper.arxiv_id);
CREATE INDEX paper_title_key IF NOT EXISTS FOR (paper:Paper) ON (paper.title_key);
CREATE INDEX paper_head_key IF NOT EXISTS FOR (paper:Paper) ON (paper.head_key);
CREATE INDEX paper_tail_key IF NOT EXISTS FOR (paper:Paper) ON (paper.tail_key);
CREATE INDEX alias_key IF NOT EXISTS FOR (alias:Alias) ON (alias.key);
