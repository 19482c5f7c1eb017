// The saved queries of `kgp saved`, which docs/cookbook.md repeats.
// Under each name come a summary, and for each parameter but $limit a line "$name (kind = default): summary".

// name: overview
// How much the graph holds.
UNWIND [
  ['papers and cited works', COUNT { (:Paper) }],
  ['papers with full text', COUNT { MATCH (:Source)-[:SOURCE_OF]->(paper) RETURN DISTINCT paper }],
  ['citations', COUNT { ()-[:CITES]->() }],
  ['authors', COUNT { (:Author) }],
  ['elements', COUNT { (:Element) }],
  ['concepts', COUNT { (:Entity) }],
  ['reviews', COUNT { (:Review) }]
] AS row
RETURN row[0] AS what, row[1] AS count

// name: most_cited
// The works that the library cites most.
MATCH (paper:Paper)
WITH paper, COUNT { (paper)<-[:CITES]-() } AS citations
WHERE citations > 0
ORDER BY citations DESC, paper.id LIMIT $limit
RETURN paper.id AS id, paper.title AS title, paper.year AS year, citations

// name: pagerank
// The works with the highest PageRank (damping 0.85), for which a citation from a well-cited paper counts more.
UNWIND $ranks AS ranked
MATCH (paper:Paper) WHERE id(paper) = ranked[0]
RETURN paper.id AS id, paper.title AS title, paper.year AS year, ranked[1] AS pagerank,
  COUNT { (paper)<-[:CITES]-() } AS citations
ORDER BY pagerank DESC, id LIMIT $limit

// name: reading_list
// The most cited works whose full text is not in the library.
MATCH (paper:Paper)
WITH paper, COUNT { (paper)<-[:CITES]-() } AS citations
WHERE citations > 0 AND NOT paper.has_text
ORDER BY citations DESC, paper.id LIMIT $limit
RETURN paper.id AS id, paper.title AS title, paper.year AS year, citations, paper.doi AS doi,
  paper.arxiv_id AS arxiv_id

// name: cited_by
// The papers that cite a work, the most cited first.
// $paper (paper): the cited work
MATCH (:Paper {id: $paper})<-[:CITES]-(citing)
RETURN citing.id AS id, citing.title AS title, citing.year AS year,
  COUNT { (citing)<-[:CITES]-() } AS citations
ORDER BY citations DESC, id LIMIT $limit

// name: citations_by_year
// How often a work is cited, by the year of the citing paper.
// $paper (paper): the cited work
MATCH (:Paper {id: $paper})<-[:CITES]-(citing)
RETURN citing.year AS year, count(*) AS citations
ORDER BY year

// name: how_cited
// The sentences in which papers cite a work.
// $paper (paper): the cited work
MATCH (:Paper {id: $paper})<-[marker:CITES_IN_TEXT]-(passage)
WITH marker, passage ORDER BY passage.paper_id, passage.position LIMIT $limit
MATCH (citing:Paper {id: passage.paper_id})
RETURN citing.id AS id, citing.title AS title,
  head([(passage)<-[:PARENT_OF]-(section:Section) | section.text]) AS section, passage.page AS page,
  passage.text AS paragraph, marker.start AS start

// name: co_citation
// The works that are cited together with a work. The cosine discounts those that everyone cites.
// $paper (paper): the work
MATCH (paper:Paper {id: $paper})<-[:CITES]-()-[:CITES]->(other)
WITH paper, other, count(*) AS together
WITH other, together,
  together / sqrt(COUNT { (paper)<-[:CITES]-() } * COUNT { (other)<-[:CITES]-() }) AS cosine
ORDER BY together DESC, cosine DESC, other.id LIMIT $limit
RETURN other.id AS id, other.title AS title, other.year AS year, together, cosine

// name: bibliographic_coupling
// The papers that share the most references with a paper.
// $paper (paper): the citing paper
MATCH (paper:Paper {id: $paper})-[:CITES]->()<-[:CITES]-(other)
WITH paper, other, count(*) AS shared
WITH other, shared,
  toFloat(shared) / (COUNT { (paper)-[:CITES]->() } + COUNT { (other)-[:CITES]->() } - shared) AS jaccard
ORDER BY shared DESC, jaccard DESC, other.id LIMIT $limit
RETURN other.id AS id, other.title AS title, other.year AS year, shared, jaccard

// name: path
// A shortest chain of citations, in either direction, between two works.
// $source (paper): where it starts
// $target (paper): where it ends
MATCH (source:Paper {id: $source}), (target:Paper {id: $target})
MATCH path = shortestPath((source)-[:CITES*0..]-(target))
UNWIND range(0, length(path)) AS step
WITH step, nodes(path)[step] AS paper, relationships(path)[step] AS next
RETURN step, paper.id AS id, paper.title AS title, paper.year AS year,
  CASE WHEN next IS NULL THEN null WHEN startNode(next) = paper THEN 'cites' ELSE 'is cited by' END AS link

// name: top_authors
// The authors with the most papers in the library, and the citations of those papers within it.
MATCH (author:Author)
WITH author, COUNT { (author)-[:WROTE]->() } AS papers
ORDER BY papers DESC, author.name LIMIT $limit
RETURN author.name AS author, papers, COUNT { (author)-[:WROTE]->()<-[:CITES]-() } AS citations

// name: papers_by_author
// An author's papers in the library.
// $author (text): the name, or a part of it
MATCH (author:Author) WHERE toLower(author.name) CONTAINS toLower($author)
MATCH (author)-[:WROTE]->(paper)
RETURN author.name AS author, paper.id AS id, paper.title AS title, paper.year AS year,
  COUNT { (paper)<-[:CITES]-() } AS citations
ORDER BY citations DESC, id, author LIMIT $limit

// name: coauthors
// Whom an author writes with.
// $author (text): the name, or a part of it
MATCH (author:Author) WHERE toLower(author.name) CONTAINS toLower($author)
MATCH (author)-[:WROTE]->()<-[:WROTE]-(other)
RETURN author.name AS author, other.name AS coauthor, count(*) AS papers
ORDER BY papers DESC, author, coauthor LIMIT $limit

// name: top_concepts
// The concepts of one type that the most papers mention.
// $type (text = Method): Task, Method, Metric, Material or OtherScientificTerm
MATCH (concept:Entity) WHERE toLower(concept.type) = toLower($type)
MATCH (concept)<-[:MENTIONS]-(paper)
WITH concept, count(DISTINCT paper) AS papers
RETURN concept.name AS concept, papers
ORDER BY papers DESC, concept LIMIT $limit

// name: top_datasets
// The data sets with a proper name that the most papers mention.
MATCH (dataset:Entity {type: 'Material'}) WHERE dataset.name =~ '.*(?<![0-9])[A-Z].*'
MATCH (dataset)<-[:MENTIONS]-(paper)
WITH dataset, count(DISTINCT paper) AS papers
RETURN dataset.name AS dataset, papers
ORDER BY papers DESC, dataset LIMIT $limit

// name: papers_about
// The papers that mention a concept, each with a sentence that does.
// $concept (concept): its name
MATCH (:Entity {name: $concept})<-[mention:MENTIONS]-(paper)
WITH paper, count(*) AS mentions, min(mention.sentence) AS sentence
RETURN paper.id AS id, paper.title AS title, paper.year AS year, mentions, sentence
ORDER BY mentions DESC, id LIMIT $limit

// name: methods_for_task
// The methods in the papers on a task, or on a narrower one such as "few-shot TASK".
// $task (concept): its name
MATCH (task:Entity) WHERE task.name = $task OR toLower(task.name) ENDS WITH ' ' + toLower($task)
MATCH (task)<-[:MENTIONS]-(paper)
WITH DISTINCT task, paper
MATCH (paper)-[:MENTIONS]->(method:Entity {type: 'Method'}) WHERE method <> task
OPTIONAL MATCH (method)-[use:USED_FOR]->(task)
WITH method, count(DISTINCT paper) AS papers, count(DISTINCT use.paper_id) AS stated
RETURN method.name AS method, papers, stated
ORDER BY papers + stated DESC, stated DESC, method LIMIT $limit

// name: datasets_for_task
// The data sets in the papers on a task, or on a narrower one. Those with a proper name come first.
// $task (concept): its name
MATCH (task:Entity) WHERE task.name = $task OR toLower(task.name) ENDS WITH ' ' + toLower($task)
MATCH (task)<-[:MENTIONS]-(paper)
WITH DISTINCT task, paper
MATCH (paper)-[:MENTIONS]->(dataset:Entity {type: 'Material'})
OPTIONAL MATCH (dataset)-[use:USED_FOR|EVALUATE_FOR]->(task)
WITH dataset, count(DISTINCT paper) AS papers, count(DISTINCT use.paper_id) AS stated
RETURN dataset.name AS dataset, papers, stated
ORDER BY dataset =~ '.*(?<![0-9])[A-Z].*' DESC, papers + stated DESC, stated DESC, dataset LIMIT $limit

// name: compared_with
// What papers compare a method with, or list it beside, as they do their baselines.
// $method (concept): its name
MATCH (method:Entity {name: $method})-[edge:COMPARE|CONJUNCTION]-(other)
WHERE other <> method AND other.type <> 'Generic' AND (edge:COMPARE OR other.type = method.type)
WITH other, edge ORDER BY type(edge), edge.confidence DESC, edge.paper_id
WITH other.name AS concept, max(COUNT { (other)<-[:MENTIONS]-() }) AS mentions,
  count(DISTINCT edge.paper_id) AS papers,
  count(DISTINCT CASE WHEN edge:COMPARE THEN edge.paper_id END) AS compared,
  head(collect(edge.sentence)) AS sentence
RETURN concept, papers, compared, sentence
ORDER BY papers + compared DESC, mentions DESC, concept LIMIT $limit

// name: concept_trend
// For each year, the number and share of papers that mention a concept.
// $concept (concept): its name
MATCH (paper:Paper) WHERE EXISTS { (paper)-[:MENTIONS]->() } AND paper.year IS NOT NULL
WITH paper.year AS year, count(*) AS total
WITH year, total, COUNT {
  MATCH (:Entity {name: $concept})<-[:MENTIONS]-(paper) WHERE paper.year = year RETURN DISTINCT paper
} AS papers
RETURN year, papers, total, toFloat(papers) / total AS share
ORDER BY year

// name: rising_concepts
// The concepts whose share of the papers grew most, from before a year to that year and after.
// $year (integer): the first year of the later period
MATCH (paper:Paper) WHERE EXISTS { (paper)-[:MENTIONS]->() }
WITH count(CASE WHEN paper.year < $year THEN 1 END) AS early, count(CASE WHEN paper.year >= $year THEN 1 END) AS late
WHERE early > 0 AND late > 0
MATCH (concept:Entity) WHERE COUNT { (concept)<-[:MENTIONS]-() } > 1 AND concept.type <> 'Generic'
MATCH (concept)<-[:MENTIONS]-(paper)
WITH concept,
  toFloat(count(DISTINCT CASE WHEN paper.year < $year THEN paper END)) / early AS before,
  toFloat(count(DISTINCT CASE WHEN paper.year >= $year THEN paper END)) / late AS since, early, late
WHERE since > before
RETURN concept.name AS concept, concept.type AS type, before, since
ORDER BY since - before DESC, concept LIMIT $limit

// name: reviews_by_rating
// For each rating: the reviews that give it, their mean length, and the share whose paper was accepted.
MATCH (review:Review)-[:REVIEWS]->(paper)
WHERE review.rating IS NOT NULL AND NOT review.is_meta
RETURN review.rating AS rating, count(*) AS reviews, toInteger(avg(size(review.text))) AS characters,
  avg(toInteger(paper.decision = 'accept')) AS accepted
ORDER BY rating

// name: ratings_by_decision
// The papers' mean ratings, by decision.
MATCH (review:Review)-[:REVIEWS]->(paper)
WHERE review.rating IS NOT NULL AND NOT review.is_meta
WITH paper, avg(review.rating) AS rating
RETURN paper.decision AS decision, count(*) AS papers, avg(rating) AS mean, min(rating) AS lowest,
  max(rating) AS highest
ORDER BY mean DESC

// name: disputed_papers
// The papers on which the reviewers disagree most.
MATCH (review:Review)-[:REVIEWS]->(paper)
WHERE review.rating IS NOT NULL AND NOT review.is_meta
WITH paper, review.rating AS rating ORDER BY rating
WITH paper, collect(rating) AS ratings, stDev(rating) AS deviation
WHERE deviation > 0
RETURN paper.id AS id, paper.title AS title, paper.decision AS decision, ratings, deviation
ORDER BY deviation DESC, id LIMIT $limit
