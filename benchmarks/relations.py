"""Speed of the element vectors: python -m benchmarks.relations DATA_FOLDER

The word vectors are trained on half of neurips/dev and timed on the other half, beside gensim's own
TF-IDF-weighted mean of the same vectors and the sentence encoder. Speeds are for a second of CPU time.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

from gensim.corpora import Dictionary
from gensim.models import KeyedVectors, TfidfModel

from kgplatform.cli.output import print_rows
from kgplatform.embed.relations.elements import element_texts
from kgplatform.embed.relations.settings import Settings
from kgplatform.embed.text_vectors import SentenceEncoder, WordEncoder, content_words
from kgplatform.ingest.reading import parse

_PAPERS_FOR_SENTENCES = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    files = sorted((parser.parse_args().data / "neurips" / "dev").glob("*.md"))
    papers = [element_texts(parse(file)) for file in files]
    training, unseen = [text for paper in papers[::2] for text in paper], papers[1::2]

    settings = Settings()
    encoder = WordEncoder.fit(training, settings.dimensions, settings.seed)
    keyed = KeyedVectors(settings.dimensions)
    keyed.add_vectors(encoder.saved.words, encoder.encode(encoder.saved.words))
    dictionary = Dictionary(map(content_words, training))
    tfidf = TfidfModel(dictionary=dictionary)

    def with_gensim(texts: Sequence[str]) -> None:
        for text in texts:
            if weighted := tfidf[dictionary.doc2bow(content_words(text))]:
                words, weights = zip(*weighted, strict=True)
                keyed.get_mean_vector(
                    [dictionary[word] for word in words], list(weights), pre_normalize=False
                )

    sides = {
        "gensim": (with_gensim, unseen),
        "--encoder words": (encoder.encode, unseen),
        "--encoder sentences": (
            SentenceEncoder(settings.sentence_model).encode,
            unseen[:_PAPERS_FOR_SENTENCES],
        ),
    }
    speeds = {}
    for name, (encode, some) in sides.items():
        start = time.process_time()
        for texts in some:
            encode(texts)
        speeds[name] = sum(map(len, some)) / (time.process_time() - start)
    rows = [
        {"encoder": name, "elements a second": speed, "ratio": speed / speeds["gensim"]}
        for name, speed in speeds.items()
    ]
    print_rows(rows, as_json=False)


if __name__ == "__main__":
    main()
