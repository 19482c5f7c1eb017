"""One small paper, written in every format that has a reader."""

import json

TITLE = "Counting Paths in Sparse Graphs"
AUTHORS = ("Alpha Placeholder", "Beta Example")
ABSTRACT = (
    "We count the paths of a sparse graph in linear time. The method needs one pass over the edges, "
    "and its memory does not grow with the number of paths. We test it on three collections of graphs."
)
OPENING = (
    "Counting paths is an old problem, and the first methods for it listed every path in turn [1]. "
    "Their cost grows with the number of paths, which is soon too large to list. Later methods multiply "
    "matrices instead [2], and so they need memory for every pair of nodes in the graph."
)
RESULT = (
    "Our method visits each edge once and keeps a single count for each node of the graph. "
    "Figure 1 shows that its running time grows in step with the number of edges, on each of the three "
    "collections that we tested, and that it stays below the time of both earlier methods."
)
CAPTION = "Figure 1: Running time against the number of edges."
CITED = ("Listing every path of a graph", "Matrix methods for counting walks")
ENTRIES = (
    f"A. Author and B. Writer. {CITED[0]}. Journal of Graphs, 12(3):45-67, 1999.",
    f"C. Scribe. {CITED[1]}. In Proceedings of the Conference on Graphs, pages 1-9, 2005.",
)


def _marked_up(text, template, markers):
    for marker, target in markers.items():
        text = text.replace(marker, template.format(target, marker))
    return text


def _jats():
    names = "".join(
        "<contrib><name><surname>{1}</surname><given-names>{0}</given-names></name></contrib>".format(
            *a.split()
        )
        for a in AUTHORS
    )
    entries = "".join(
        f'<ref id="r{n}"><element-citation><article-title>{title}</article-title></element-citation></ref>'
        for n, title in enumerate(CITED)
    )
    xref = '<xref rid="{}">{}</xref>'
    return f"""<article><front><article-meta>
    <title-group><article-title>{TITLE}</article-title></title-group>
    <contrib-group>{names}</contrib-group><abstract><p>{ABSTRACT}</p></abstract></article-meta></front>
    <body><sec><label>1</label><title>Introduction</title>
    <p>{_marked_up(OPENING, xref, {"[1]": "r0", "[2]": "r1"})}</p></sec>
    <sec><label>2</label><title>Results</title><p>{_marked_up(RESULT, xref, {"Figure 1": "f"})}</p>
    <fig id="f"><label>{CAPTION[:9]}</label><caption><p>{CAPTION[10:]}</p></caption></fig></sec></body>
    <back><ref-list>{entries}</ref-list></back></article>"""


def _tei():
    names = "".join(
        "<author><persName><forename>{}</forename><surname>{}</surname></persName></author>".format(
            *a.split()
        )
        for a in AUTHORS
    )
    entries = "".join(
        f'<biblStruct xml:id="b{n}"><analytic><title>{title}</title></analytic></biblStruct>'
        for n, title in enumerate(CITED)
    )
    ref = '<ref target="#{}">{}</ref>'
    return f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
    <titleStmt><title>{TITLE}</title></titleStmt>
    <sourceDesc><biblStruct><analytic>{names}</analytic></biblStruct></sourceDesc></fileDesc>
    <profileDesc><abstract><div><p>{ABSTRACT}</p></div></abstract></profileDesc></teiHeader>
    <text><body><div><head n="1">Introduction</head>
    <p>{_marked_up(OPENING, ref, {"[1]": "b0", "[2]": "b1"})}</p></div>
    <div><head n="2">Results</head><p>{_marked_up(RESULT, ref, {"Figure 1": "f"})}</p></div>
    <figure xml:id="f"><head>Figure 1 :</head><label>1</label><figDesc>{CAPTION}</figDesc></figure></body>
    <back><div type="references"><listBibl>{entries}</listBibl></div></back></text></TEI>"""


def _s2orc():
    def spans(text, markers):
        return [
            {"start": text.index(marker), "end": text.index(marker) + len(marker), "ref_id": key}
            for marker, key in markers.items()
        ]

    return {
        "paper_id": "1",
        "metadata": {
            "title": TITLE,
            "authors": [dict(zip(("first", "last"), author.split(), strict=True)) for author in AUTHORS],
        },
        "abstract": [{"text": ABSTRACT}],
        "body_text": [
            {
                "section": "1 Introduction",
                "text": OPENING,
                "cite_spans": spans(OPENING, {"[1]": "B0", "[2]": "B1"}),
            },
            {"section": "2 Results", "text": RESULT, "ref_spans": spans(RESULT, {"Figure 1": "F0"})},
        ],
        "bib_entries": {f"B{n}": {"title": title} for n, title in enumerate(CITED)},
        "ref_entries": {"F0": {"type": "figure", "text": CAPTION}},
    }


def _science_parse():
    sections = [
        {"heading": "1 Introduction", "text": OPENING},
        {"heading": "2 Results", "text": f"{RESULT}\n{CAPTION}"},
    ]
    references = [{"title": title, "citeRegEx": str(n)} for n, title in enumerate(CITED, 1)]
    paper = {"title": TITLE, "authors": AUTHORS, "abstractText": ABSTRACT}
    return {"name": "1.pdf", "metadata": {**paper, "sections": sections, "references": references}}


def _markdown():
    parts = [f"# {TITLE}", ", ".join(AUTHORS), "## Abstract", ABSTRACT, "## 1 Introduction", OPENING]
    entries = [f"* [{n}] {entry}" for n, entry in enumerate(ENTRIES, 1)]
    return "\n\n".join([*parts, "## 2 Results", RESULT, CAPTION, "## References", "\n".join(entries)])


def _pdf():
    import pymupdf

    pdf = pymupdf.open()
    page = pdf.new_page()
    top = 90

    def put(text, size=10, font="tiro", centred=False, margin=108, after=14):
        nonlocal top
        box = pymupdf.Rect(margin, top, page.rect.width - margin, 800)
        left_over = page.insert_textbox(box, text, fontsize=size, fontname=font, align=int(centred))
        top += box.height - left_over + after

    put(TITLE, 17, "tibo", centred=True)
    put(", ".join(AUTHORS), 11, centred=True, after=24)
    put("Abstract", 12, "tibo", centred=True, after=6)
    put(ABSTRACT, margin=144)
    for heading, paragraph in {"1 Introduction": OPENING, "2 Results": RESULT}.items():
        put(heading, 12, "tibo", after=6)
        put(paragraph)
    page.draw_rect((200, top, 400, top + 100))
    page.draw_line((200, top + 100), (400, top))
    top += 110
    put(CAPTION, 9, centred=True)
    put("References", 12, "tibo", after=6)
    for number, entry in enumerate(ENTRIES, 1):
        put(f"[{number}] {entry}", 9, after=4)
    return pdf.tobytes()


def _openalex():
    positions = {}
    for position, word in enumerate(ABSTRACT.split()):
        positions.setdefault(word, []).append(position)
    authorships = [{"author": {"display_name": author}} for author in AUTHORS]
    return {
        "id": "https://openalex.org/W1",
        "title": TITLE,
        "authorships": authorships,
        "abstract_inverted_index": positions,
    }


def _semantic_scholar():
    return {
        "paperId": "a",
        "title": TITLE,
        "authors": [{"name": name} for name in AUTHORS],
        "abstract": ABSTRACT,
    }


# What each file holds, by its name.
FULL_TEXT = {
    "paper.pdf": _pdf,
    "paper.md": _markdown,
    "jats.xml": _jats,
    "grobid.tei.xml": _tei,
    "s2orc.json": _s2orc,
    "science-parse.json": _science_parse,
}
DETAILS = {
    "library.bib": lambda: (
        f"@article{{k, title={{{TITLE}}}, author={{{' and '.join(AUTHORS)}}}, abstract={{{ABSTRACT}}}}}"
    ),
    "papers.csv": lambda: f'title,authors,abstract\n{TITLE},{"; ".join(AUTHORS)},"{ABSTRACT}"\n',
    "openalex.json": _openalex,
    "semantic-scholar.jsonl": lambda: json.dumps(_semantic_scholar()) + "\n",
    "peerread.json": lambda: {
        "id": 1,
        "title": TITLE,
        "authors": AUTHORS,
        "abstract": ABSTRACT,
        "reviews": [],
    },
    "asap_paper.json": lambda: {
        "id": "1",
        "title": TITLE,
        "authors": AUTHORS,
        "abstract": ABSTRACT,
        "decision": "Reject",
    },
}
EVERY_FORMAT = FULL_TEXT | DETAILS | {"edges.txt": lambda: "1 2\n1 3\n"}
