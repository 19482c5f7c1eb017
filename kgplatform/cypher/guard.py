"""Refusing Cypher that does more than read the graph.

Read mode stops writes, but allows `LOAD CSV`, server commands and most procedures. The plan shows those,
except inside expressions, where a subquery may be planned out of sight. So the text is checked too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

import neo4j
from neo4j.exceptions import CypherSyntaxError

from kgplatform.cypher.graph import QueryError
from kgplatform.errors import KgpError

PROCEDURES = (
    "db.index.fulltext.queryNodes",
    "db.index.fulltext.queryRelationships",
    "db.index.vector.queryNodes",
    "db.index.vector.queryRelationships",
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
)
# A function of a plug-in always has a namespace, and may run Cypher or call a URL. These are Neo4j's own.
_OWN_FUNCTION = re.compile(
    r"(?:date|(?:local)?(?:date)?time|duration|point)\.\w+|vector\.similarity\.\w+", re.IGNORECASE
)
_READING_OPERATORS = ("ShowIndexes", "ShowConstraints")
_OTHER_OPERATORS = ("LoadCSV", "Show", "Terminate", "Administration", "Transaction")

# As Cypher's lexer divides them: strings, quoted names, and both kinds of comment.
_NOT_CODE = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|/\*.*?\*/|//[^\r\n]*""", re.DOTALL)
_QUOTED = "‹a_name_in_backticks›"
_STAND_INS = {"'": " '' ", '"': " '' ", "`": f" {_QUOTED} ", "/": " "}
# Cypher's names may hold currency signs and marks, so: all but white space and ASCII punctuation.
_WORD = r"[^\s!-#%-/:-@\[-^`{-~]+"
_TOKEN = re.compile(rf"{_WORD}(?:\s*\.\s*{_WORD})*|\S")
_NAME_START = re.compile(_WORD)
_POSITION = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\)")


class RefusedError(KgpError):
    """The query is not one that may be run for somebody else."""


def check(session: neo4j.Session, cypher: str, parameters: Mapping[str, Any], seconds: float) -> None:
    """Raises `RefusedError` unless the query only reads the graph. Nothing of it is run."""
    check_text(cypher)
    check_plan(session, cypher, parameters, seconds)


def check_text(cypher: str) -> None:
    # Neo4j replaces these before it reads the query, so that they can spell any keyword or quote.
    if "\\u" in cypher:
        raise RefusedError("\\u escapes are not allowed here; type the character, or use a parameter.")
    code = _NOT_CODE.sub(lambda match: _STAND_INS[match[0][0]], cypher)
    # White space to Java, though not to Python.
    code = code.replace("\N{MONGOLIAN VOWEL SEPARATOR}", " ")
    tokens = ["".join(token.split()) for token in _TOKEN.findall(code)]
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        keyword, before_name = token.upper(), _NAME_START.match(following)
        if keyword.endswith("LOAD") and following.upper() == "CSV":
            raise RefusedError("LOAD CSV is not allowed here, since it reads files and URLs.")
        if keyword in ("EXPLAIN", "PROFILE", "USE") and (before_name or following == "("):
            raise RefusedError(f"{keyword} is not allowed here. If it is a name, put it in backticks.")
        if keyword == "CALL" and before_name:
            _check_procedure(following)
        has_namespace = "." in token.strip(".") or token == _QUOTED
        if following == "(" and has_namespace and not (token in PROCEDURES or _OWN_FUNCTION.fullmatch(token)):
            raise RefusedError(f"Only Neo4j's built-in functions are allowed here, not {token}.")


def check_plan(session: neo4j.Session, cypher: str, parameters: Mapping[str, Any], seconds: float) -> None:
    try:
        summary = session.run(neo4j.Query(f"EXPLAIN\n{cypher}", timeout=seconds), dict(parameters)).consume()
    except CypherSyntaxError as error:
        raise QueryError(_without_first_line(error.message), error.code) from error
    for step in _steps(summary.plan or {"operatorType": "AdministrationCommand"}):
        operator = step["operatorType"].partition("@")[0]
        if operator == "ProcedureCall":
            _check_procedure(step["args"]["Details"].partition("(")[0])
        elif operator.startswith(_OTHER_OPERATORS) and operator not in _READING_OPERATORS:
            raise RefusedError(f"Only queries that read the graph are allowed here, not {operator}.")
    if summary.query_type != "r":
        raise RefusedError("Queries are read-only here. To change the graph, use `kgp query --write`.")


def _without_first_line(message: str) -> str:
    """The error with its position in the user's own text, which did not begin with EXPLAIN."""
    message = _POSITION.sub(lambda at: f"(line {max(1, int(at[1]) - 1)}, column {at[2]})", message, count=1)
    return message.partition('\n"EXPLAIN')[0]


def _check_procedure(name: str) -> None:
    if name not in PROCEDURES:
        raise RefusedError(f"The procedure {name} is not allowed here. These are: {', '.join(PROCEDURES)}.")


def _steps(plan: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from _steps(child)
