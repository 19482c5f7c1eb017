"""`kgp search`, `kgp show` and `kgp saved`."""

from __future__ import annotations

import logging
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kgplatform.cli.app import JsonFlag, app
from kgplatform.cli.output import print_json, print_table, print_text, printable

if TYPE_CHECKING:
    from kgplatform.analysis.search import Hit

log = logging.getLogger(__name__)

_AUTHORS_SHOWN = 3


@app.command()
def search(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORDS...", help='Words, a "phrase", a -word to leave out.')
    ] = None,
    passages: Annotated[
        bool, typer.Option("--passages", help="Find paragraphs, captions and tables, not papers.")
    ] = False,
    paper: Annotated[
        str | None, typer.Option("--in", metavar="PAPER", help="Search one paper's text.")
    ] = None,
    meaning: Annotated[
        bool, typer.Option("--meaning", help="Compare the text vectors of `kgp embed relations`.")
    ] = False,
    like: Annotated[
        str | None, typer.Option(metavar="PAPER", help="Find the works nearest to this one, by its vector.")
    ] = None,
    limit: Annotated[int, typer.Option(help="The most results.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Find papers and passages by their words, by their meaning, or by a paper that they are like.

    Example: kgp search --passages '"random walks" citation'
    """
    if bool(words) == bool(like) or (like and (passages or paper)):
        raise typer.BadParameter("give words to search for, or else --like PAPER without --passages or --in")

    from kgplatform.analysis import search as finding
    from kgplatform.cypher.graph import connect

    with connect() as graph:
        if like:
            hits = finding.similar(graph, like, meaning=meaning, limit=limit)
        else:
            text = " ".join(words or ())
            hits = finding.search(graph, text, passages=passages, meaning=meaning, paper=paper, limit=limit)
    if as_json:
        print_json(hits)
    elif hits:
        typer.echo("\n\n".join(map(_hit_text, hits)))
    else:
        log.info("Nothing found.")


def _hit_text(hit: Hit) -> str:
    authors = ", ".join(hit.authors[:_AUTHORS_SHOWN]) + " et al." * (len(hit.authors) > _AUTHORS_SHOWN)
    place = [hit.section, hit.page and f"p. {hit.page}"] if hit.element_id else [authors, hit.venue, hit.year]
    marked = printable(hit.snippet)
    for start, end in reversed(hit.highlights):
        marked = marked[:start] + typer.style(marked[start:end], underline=True) + marked[end:]
    facts = printable(" · ".join(str(fact) for fact in (hit.id, *place) if fact))
    title = typer.style(printable(hit.title or "(no title)"), bold=True)
    return "\n  ".join(filter(None, (title, facts, marked)))


@app.command()
def show(
    paper: Annotated[str, typer.Argument(help="An id, DOI, arXiv id, title or words of a title.")],
    as_json: JsonFlag = False,
) -> None:
    """Print a stored paper's details, sections, concepts, reviews and citations.

    Example: kgp show 'Graph attention networks'
    """
    from kgplatform.analysis import show as showing
    from kgplatform.cypher.graph import connect

    with connect() as graph:
        view = showing.show(graph, paper)
    if as_json:
        print_json(view)
    else:
        print_text(showing.to_text(view))


@app.command()
def saved(
    name: Annotated[str | None, typer.Argument(help="The query to run. Without it, all are listed.")] = None,
    values: Annotated[
        list[str] | None, typer.Argument(metavar="VALUES...", help="Its parameters, in the listed order.")
    ] = None,
    parameters: Annotated[
        list[tuple[str, str]] | None,
        typer.Option("--param", "-p", metavar="NAME VALUE", help="A parameter by its name."),
    ] = None,
    limit: Annotated[int | None, typer.Option(help="The most rows.  [default: 20]")] = None,
    cypher: Annotated[
        bool, typer.Option("--cypher", help="Print the query's Cypher and run nothing.")
    ] = False,
    as_json: JsonFlag = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print CSV that is safe to open in a spreadsheet.")
    ] = False,
) -> None:
    """List the saved queries, or run one by name.

    Example: kgp saved co_citation 'Graph attention networks' --limit 5
    """
    if as_json and as_csv:
        raise typer.BadParameter("give --json or --csv, not both")

    from kgplatform.analysis.saved import SAVED, run_saved, saved_query, usage
    from kgplatform.cypher.graph import connect
    from kgplatform.tabular import write_csv

    if name is None or cypher:
        queries = [saved_query(name)] if name else list(SAVED.values())
        if as_json:
            print_json(queries)
        elif cypher:
            print_text("\n\n".join(f"// {q.name}: {q.summary}\n{q.cypher};" for q in queries))
        else:
            print_text("\n".join(f"{q.name} {usage(q)}".rstrip() + f"\n    {q.summary}" for q in queries))
        return

    query = saved_query(name)
    if len(values or ()) > len(query.parameters):
        raise typer.BadParameter(f"{query.name} takes {usage(query) or 'nothing'}; put a title in quotes")
    given: dict[str, Any] = {p.name: value for p, value in zip(query.parameters, values or (), strict=False)}
    given |= {pair[0].removeprefix("$"): pair[1] for pair in parameters or ()}
    with connect() as graph:
        table = run_saved(graph, name, given if limit is None else given | {"limit": limit})
    if as_json:
        print_json(table.rows)
    elif as_csv:
        write_csv(sys.stdout, table.columns, table.rows)
    else:
        rounded = [{k: f"{v:.4g}" if isinstance(v, float) else v for k, v in r.items()} for r in table.rows]
        print_table(rounded, table.columns)
