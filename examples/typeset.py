"""Typesets sources/ into the example PDFs: `uv run python examples/typeset.py`."""

import io
import re
import tomllib
from pathlib import Path

import pymupdf
from markdown_it import MarkdownIt

HERE = Path(__file__).parent
SOURCES = HERE / "sources"
FOOTER = "An example paper for kgplatform. Its method and results are made up; the works it cites are real."
PAGE = pymupdf.paper_rect("letter")
TEXT_AREA = pymupdf.Rect(96, 72, 516, 712)
STYLE = """
body { font-family: serif; font-size: 10pt; }
h1 { font-size: 17pt; text-align: center; }
h2 { font-size: 12pt; margin: 12pt 0 4pt 0; }
p { text-align: justify; margin: 0 0 6pt 0; }
.centred { text-align: center; }
.caption { font-size: 9pt; text-align: center; margin: 8pt 0 6pt 0; }
.entry { font-size: 9pt; text-align: left; margin: 0 0 3pt 16pt; text-indent: -16pt; }
table { margin: 0 0 12pt 100pt; font-size: 9pt; border-collapse: collapse; }
td, th { padding: 1pt 10pt; text-align: left; border-bottom: 0.4pt solid black; }
"""


def to_html(markdown: str) -> str:
    """`[@key]` cites bibliography.toml. On a line of its own it lists a work without citing it."""
    bibliography = tomllib.loads((SOURCES / "bibliography.toml").read_text(encoding="utf-8"))
    keys = list(dict.fromkeys(re.findall(r"@(\w+)", markdown)))
    markdown = re.sub(r"(?m)^\[@\w+\]$", "", markdown).replace(";@", ", @")
    markdown = re.sub(r"@(\w+)", lambda key: str(keys.index(key[1]) + 1), markdown)
    html = MarkdownIt().enable("table").render(markdown)
    html = html.replace("</h1>", '</h1><p class="centred">Anonymous authors</p>')
    html = re.sub(r"<p>(?=(Figure|Table) \d+:)", '<p class="caption">', html)
    html = html.replace("<p><img", '<p class="centred"><img width="200"')
    entries = (f'<p class="entry">[{n}] {bibliography[key]}</p>' for n, key in enumerate(keys, 1))
    return f"{html}<h2>References</h2>{''.join(entries)}"


def chart() -> bytes:
    page = pymupdf.open().new_page(width=200, height=90)
    for index, height in enumerate((50, 62, 76, 66, 44, 20)):
        page.draw_rect(
            (14 + 30 * index, 85 - height, 36 + 30 * index, 85), color=None, fill=(0.25, 0.45, 0.7)
        )
    page.draw_polyline([(6, 2), (6, 85), (196, 85)], width=0.6)
    return page.get_pixmap(dpi=200).tobytes("png")


def typeset(source: Path, target: Path) -> None:
    html = to_html(source.read_text(encoding="utf-8"))
    story = pymupdf.Story(html, STYLE, archive=pymupdf.Archive((chart(), "chart")))
    pages = io.BytesIO()
    writer = pymupdf.DocumentWriter(pages)
    story.write(writer, lambda *_: (PAGE, TEXT_AREA, None))
    writer.close()
    with pymupdf.open(stream=pages.getvalue()) as pdf:
        for page in pdf:
            page.insert_text((126, 750), FOOTER, fontname="Times-Italic", fontsize=8)
        pdf.subset_fonts()
        target.parent.mkdir(exist_ok=True)
        pdf.ez_save(target, no_new_id=True)


if __name__ == "__main__":
    for source in sorted(SOURCES.rglob("*.md")):
        typeset(source, HERE / source.relative_to(SOURCES).with_suffix(".pdf"))
