// name: citations
// One number for each citation, the two nodes' numbers side by side: a row each takes thirty times as long.
MATCH (citing)-[:CITES]->(cited)
RETURN collect(id(citing) * 4294967296 + id(cited)) AS pairs
