"""Printing a known work in common citation styles, which gives labelled strings for free.

The public corpora lean to physics and the humanities. These styles add medicine, biology, machine
learning and the web.
"""

from __future__ import annotations

import re
from random import Random
from string import Formatter

from kgplatform.document import Reference
from kgplatform.ingest.names import surname
from kgplatform.ingest.references.corpus import Example

# Ways to list authors: the pattern of a name, what parts two names, and what parts the last two.
_LISTS = {
    "full": [("{given} {family}", ", ", ", and "), ("{given} {family}", ", ", " and ")],
    "initials": [
        ("{spaced} {family}", ", ", ", and "),
        ("{spaced} {family}", ", ", " and "),
        ("{dotted} {family}", ", ", ", "),
        ("{bare} {family}", ", ", ", "),
    ],
    "inverted": [
        ("{family}, {spaced}", ", ", ", & "),
        ("{family}, {spaced}", ", ", ", and "),
        ("{family}, {dotted}", ", ", " and "),
        ("{family}, {dotted}", ", ", ", "),
        ("{family}, {dotted}", "; ", "; "),
        ("{family} {dotted}", ", ", ", "),
        ("{family}, {given}", ", ", ", and "),
    ],
    "vancouver": [("{family} {bare}", ", ", ", ")] * 4 + [("{family} {bare}", ", ", " and ")],
}

# What may follow the title.
_CONFERENCE = (
    "PhD thesis, {publisher}, {date}.",
    "Technical report, {publisher}, {date}.",
    "In {venue}, pages {pages}, {date}.",
    "In {venue}, {date}.",
    "In {venue}, volume {volume}, pp. {pages}. {publisher}, {date}.",
    "In {editor}, editors, {venue}, pages {pages}. {publisher}, {date}.",
    "{venue}, {volume}({issue}):{pages}, {date}.",
    "{venue}, {volume}, {date}.",
    "{venue}, {date}.",
    "{preprint}, {date}.",
    "{publisher}, {date}.",
    "{date}.",
)
_AFTER_YEAR = (
    "{venue}, {volume}({issue}), {pages}.",
    "{venue} {volume}, {pages}.",
    "{venue} {volume}:{pages}",
    "{venue}, {volume}: {pages}.",
    "In {venue}, pages {pages}, {city}. {publisher}.",
    "In {editor} (Eds.), {venue} (pp. {pages}). {publisher}.",
    "{preprint}.",
    "{city}: {publisher}.",
    "{link}",
)
_MEDICAL = (
    "{venue}. {date};{volume}({issue}):{pages}.",
    "{venue} {date};{volume}:{pages}.",
    "{venue} {date}; {volume}: {pages}.",
    "{venue}. {date} {month};{volume}:{pages}.",
    "{venue} {date}, {volume}, {pages}.",
    "{venue} {date}, {volume}({issue}):{pages}.",
    "{venue} {volume}: {pages}, {date}.",
    "{venue} {volume}, {pages} ({date}).",
    "{edition} ed. {city}: {publisher}; {date}. p. {pages}.",
    "In: {editor}, editors. {venue}. {city}: {publisher}; {date}. p. {pages}.",
)
_QUOTED = (
    "in {venue}, {date}, pp. {pages}.",
    "{venue}, vol. {volume}, no. {issue}, pp. {pages}, {date}.",
    "{preprint}, {date}.",
    "{date}.",
)
_COMMAS = (
    "{venue} {volume} ({date}), no. {issue}, {pages}.",
    "{venue} {volume} ({date}) {pages}.",
    "in: {venue}, {date}, pp. {pages}.",
    "{venue}, {volume} ({date}), pp. {pages}.",
)
_SPRINGER = (
    "In: {venue}. pp. {pages}. {publisher} ({date})",
    "{venue} {volume}({issue}), {pages} ({date})",
    "{preprint} ({date})",
)
_WEB = (
    "{link}, {date}.",
    "{link}",
    "URL {link}.",
    "{link}. Accessed: {day}.",
    "Available at: {link} (accessed {day}).",
    "Available online: {link} (accessed on {day}).",
    "{date}. Available from: {link}",
    "Retrieved from {link}",
    "GitHub repository, {date}.",
    "{date}. URL {link}.",
)
_YEAR_ONLY = ("{date}.", "{month} {date}.", "{date}. URL {link}.")
# How often a style is drawn, the ways to list authors that go with it, its opening, and its endings.
_STYLES = (
    (7, "full full initials inverted", "{author}. {title}. ", _CONFERENCE),
    (1, "full initials inverted", "{author}. {title}, ", _YEAR_ONLY),
    (2, "full full inverted vancouver", "{author}. {date}. {title}. ", _AFTER_YEAR),
    (0.7, "vancouver inverted", "{author}. {date} {title}. ", _AFTER_YEAR),
    (0.3, "vancouver inverted", "{author} {date} {title}. ", _AFTER_YEAR),
    (3, "inverted inverted full", "{author} ({date}). {title}. ", _AFTER_YEAR),
    (2, "vancouver inverted initials", "{author} ({date}) {title}. ", _AFTER_YEAR),
    (0.3, "inverted vancouver", "{author} ({date}): {title}. ", _AFTER_YEAR),
    (0.3, "inverted", "{author} ({date}), {title}, ", _AFTER_YEAR[:4]),
    (0.3, "inverted", "{author} ({date}) ‘{title}’, ", _AFTER_YEAR[:4]),
    (0.3, "inverted", "{author} ({date}), “{title}”, ", _AFTER_YEAR[:4]),
    (0.3, "inverted full", "{author}. {date}. “{title}.” ", _AFTER_YEAR[:5]),
    (0.6, "inverted", "{author}, {date}. {title}. ", _AFTER_YEAR),
    (0.2, "inverted", "{author}, {date}: {title}. ", _AFTER_YEAR),
    (0.2, "inverted", "{author}, {date}, {title}: ", ("{venue}, v. {volume}, p. {pages}.",)),
    (5, "vancouver vancouver inverted", "{author}. {title}. ", _MEDICAL),
    (1, "vancouver", "{author}: {title}. ", _MEDICAL),
    (0.2, "vancouver", "{author}. {title}[J]. ", ("{venue}, {date}, {volume}({issue}): {pages}.",)),
    (1.5, "initials initials full", "{author}, “{title},” ", _QUOTED),
    (0.5, "inverted full", "{author}. “{title}”. ", _SPRINGER),
    (1.2, "initials initials full", "{author}, {title}, ", _COMMAS),
    (0.7, "initials", "{author}, {title}. ", _MEDICAL),
    (1, "inverted", "{author}: {title}. ", _SPRINGER),
    (0.3, "inverted", "{author}: {title} ", ("({date})", "({date}), {link}")),
    (0.3, "inverted", "{author}: {title}, ", ("{venue}, {volume}, {pages}, {date}.",)),
    (
        0.4,
        "initials inverted",
        "{author}, ",
        ("{venue}, {date}, {volume}, {pages}.", "{venue} {volume}, {pages} ({date})."),
    ),
    (0.5, "full inverted", "{author}. {title}. ", _WEB),
    (0.5, "full", "{body}. {title}. ", _WEB + _CONFERENCE[-3:] + _MEDICAL[-2:-1]),
    (0.3, "full", "{body}. {title}, ", _YEAR_ONLY),
    (0.3, "full", "{body} ({date}). {title}. ", _AFTER_YEAR[-3:]),
    (0.5, "full", "{title}. ", _WEB),
    (0.1, "full", "{title}, ", _WEB),
)
_TRAILERS = (
    *[""] * 14,
    *(" doi: {doi}", " https://doi.org/{doi}", " (doi:{doi})", " URL {link}.", " PMID: {issue}{volume}"),
    *(" [CrossRef] [PubMed]",),
)
_FIELDS = {
    "author": "author",
    "body": "author",
    "editor": "editor",
    "title": "title",
    "venue": "venue",
    "preprint": "venue",
    "date": "date",
    "month": "date",
    "volume": "numbers",
    "issue": "numbers",
    "pages": "numbers",
    "link": "link",
    "doi": "link",
}
_BODIES = (
    *("OpenAI", "Google", "Meta AI", "Anthropic", "Microsoft", "NVIDIA", "WHO", "FAO", "R Core Team"),
    *("World Health Organization", "European Commission", "Ministry of Health", "Wikipedia contributors"),
)
_PUBLISHERS = (
    "Springer",
    "PMLR",
    "IEEE",
    "ACM",
    "MIT Press",
    "Academic Press",
    "Cambridge University Press",
    "John Wiley & Sons",
    "Association for Computational Linguistics",
    "Curran Associates, Inc",
)
_SHORTENED = 0.05
_CITIES = (
    "New York",
    "London",
    "Berlin",
    "Cambridge, MA",
    "Geneva",
    "New Delhi",
    "Vancouver, Canada",
    "Online",
)


def _name_list(names: tuple[str, ...], manner: str, random: Random) -> str:
    pattern, separator, last = random.choice(_LISTS[manner])
    printed = []
    for name in names[:12]:
        family = surname(name)
        given = name.rpartition(family)[0].strip() if family else ""
        letters = [word[0].upper() for word in re.findall(r"[^\W\d_]+", given)]
        spaced = " ".join(f"{letter}." for letter in letters)
        forms = {
            "given": given,
            "spaced": spaced,
            "dotted": spaced.replace(" ", ""),
            "bare": "".join(letters),
        }
        printed.append(pattern.format(family=family, **forms) if letters else name)
    if len(printed) > 3 and random.random() < 0.25:
        return separator.join(printed[: random.choice((1, 3, 6, 10))]) + random.choice(
            (", et al.", " et al.")
        )
    if len(printed) == 2 and manner != "inverted":
        last = last.replace(", and", " and")
    return last.join(filter(None, [separator.join(printed[:-1]), printed[-1]]))


def render(work: Reference, other: Reference, random: Random) -> Example:
    """`work`, which has a title and authors, in a random style. `other` lends editors and a venue."""
    _, manners, opening, endings = random.choices(_STYLES, [style[0] for style in _STYLES])[0]
    manner = random.choice(manners.split())
    title = work.title or ""
    page, number = (
        random.randrange(1, 3000),
        f"{random.randrange(10, 25)}0{random.randrange(1, 10)}.{random.randrange(10**5):05}",
    )
    venue = other.venue or "Preprint"
    if random.random() < _SHORTENED:
        # Software, data sets and books often have a name for a title.
        title = " ".join(title.split()[: random.randrange(1, 4)]).rstrip(":,")
    values = {
        "author": _name_list(work.authors, manner, random),
        "editor": _name_list(other.authors[:3], manner, random),
        "body": random.choice(_BODIES),
        "title": title.capitalize() if random.random() < 0.35 else title,
        "venue": venue.replace(".", "") if manner == "vancouver" else venue,
        "preprint": random.choice(
            ("arXiv preprint arXiv:{}",) * 4 + ("CoRR, abs/{}", "arXiv:{}", "ArXiv, abs/{}")
        ).format(number),
        "date": f"{random.randrange(1950, 2030)}{random.choice(('',) * 9 + ('a', 'b'))}",
        "month": random.choice(("Jan", "March", "May", "Jul", "October", "Dec")),
        "day": random.choice(("2023-05-17", "12 March 2019", "May 2024")),
        "volume": str(random.randrange(1, 200)),
        "issue": str(random.randrange(1, 13)),
        "pages": f"{page}{random.choice('-–')}{page + random.randrange(1, 30)}",
        "edition": random.choice(("2nd", "3rd", "5th")),
        "publisher": random.choice(_PUBLISHERS),
        "city": random.choice(_CITIES),
        "link": f"https://example.org/{page}",
        "doi": f"10.1000/{number}",
    }
    pieces = [("other", "")]
    for literal, name, _, _ in Formatter().parse(opening + random.choice(endings) + random.choice(_TRAILERS)):
        if pieces[-1][1].endswith((".", "?", "!")):
            literal = literal.removeprefix(".")
        pieces.append(("other", literal))
        if name:
            pieces.append((_FIELDS.get(name, "other"), values[name]))
    return Example(pieces)
