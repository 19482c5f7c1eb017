"""Looking at a test's graph."""


def everything(graph):
    nodes = graph.read("MATCH (n) WHERE NOT n:KgpSchema RETURN labels(n) AS labels, properties(n) AS values")
    edges = graph.read(
        "MATCH (a)-[r]->(b) RETURN coalesce(a.id, a.name, a.text, a.digest, a.key) AS head, "
        "type(r) AS type, properties(r) AS values, b.id AS tail"
    )
    return sorted(repr(row | {"values": sorted(row["values"].items())}) for row in nodes + edges)


def count(graph, pattern):
    return graph.read(f"MATCH {pattern} RETURN count(*) AS n")[0]["n"]


def wipe(graph):
    graph.write("MATCH (n) WHERE NOT n:KgpSchema DETACH DELETE n")
