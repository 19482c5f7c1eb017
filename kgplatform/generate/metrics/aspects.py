"""What a review's sentences are about, and whether they praise or fault it.

The tagger is trained on the spot from DISAPERE (Kennard et al. 2022), whose licence lets no weights ship.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC

from kgplatform.errors import InputError
from kgplatform.generate.rouge import tokens
from kgplatform.ingest.files import read_text
from kgplatform.text import sentences

_DISAPERE_ASPECTS = {
    "asp_motivation-impact": "motivation",
    "asp_originality": "originality",
    "asp_soundness-correctness": "soundness",
    "asp_substance": "substance",
    "asp_replicability": "replicability",
    "asp_meaningful-comparison": "comparison",
    "asp_clarity": "clarity",
}
_DISAPERE_POLARITIES = {"pol_positive": 1, "pol_negative": -1}
POLAR_ASPECTS = tuple(_DISAPERE_ASPECTS.values())
ASPECTS = ("summary", *POLAR_ASPECTS)
NO_ASPECT = "none"


class Tag(NamedTuple):
    aspect: str
    # 1 for praise, -1 for a fault or a request, 0 for a summary or where the label is missing.
    polarity: int


class TaggerScores(msgspec.Struct, frozen=True):
    """On held-out sentences, from 0 to 100. The baselines always give the commonest label."""

    sentences: int
    aspect_macro_f1: float
    aspect_micro_f1: float
    baseline_macro_f1: float
    baseline_micro_f1: float
    polarity_macro_f1: float
    baseline_polarity_macro_f1: float
    # A tagger that is too free with rare aspects would flatter every review's coverage.
    labelled_coverage: float
    tagged_coverage: float


LabelledReview = list[tuple[str, Tag]]


class _Sentence(msgspec.Struct):
    text: str
    fine_review_action: str
    aspect: str
    polarity: str

    def tag(self) -> Tag:
        if self.fine_review_action == "arg-structuring_summary":
            return Tag("summary", 0)
        return Tag(_DISAPERE_ASPECTS.get(self.aspect, NO_ASPECT), _DISAPERE_POLARITIES.get(self.polarity, 0))


class _Review(msgspec.Struct):
    review_sentences: list[_Sentence]


def _read_split(folder: Path) -> list[LabelledReview]:
    reviews = []
    for file in sorted(folder.glob("*.json")):
        try:
            review = msgspec.json.decode(read_text(file), type=_Review)
        except msgspec.DecodeError as error:
            raise InputError(file, f"not a review in DISAPERE's layout: {error}") from error
        reviews.append([(sentence.text, sentence.tag()) for sentence in review.review_sentences])
    if not any(reviews):
        raise InputError(folder, "no labelled reviews; give the folder with DISAPERE's train, dev and test")
    return [review for review in reviews if review]


def _words(sentence: str) -> list[str]:
    return tokens(sentence) + ["?"] * ("?" in sentence)


def _classifier(features: np.ndarray, labels: Sequence[str | int]) -> LinearSVC:
    # Even weights miss the rare aspects and balanced ones see them everywhere. Halfway between,
    # the tagger finds about as many aspects in a review as its labellers did.
    counts = Counter(labels)
    weights = [(len(labels) / len(counts) / counts[label]) ** 0.5 for label in labels]
    return LinearSVC(C=0.2, random_state=0).fit(features, labels, sample_weight=weights)


class AspectTagger:
    def __init__(self, reviews: Sequence[LabelledReview]) -> None:
        texts, tags = zip(*(sentence for review in reviews for sentence in review), strict=True)
        self._vectorizer = TfidfVectorizer(
            tokenizer=_words, token_pattern=None, ngram_range=(1, 2), min_df=2, sublinear_tf=True
        )
        features = self._vectorizer.fit_transform(texts)
        polar = [index for index, tag in enumerate(tags) if tag.polarity]
        self._aspects = _classifier(features, [tag.aspect for tag in tags])
        self._polarities = _classifier(features[polar], [tags[index].polarity for index in polar])

    def tag_sentences(self, texts: Sequence[str]) -> list[Tag]:
        if not texts:
            return []
        features = self._vectorizer.transform(texts)
        aspects = self._aspects.predict(features).tolist()
        polarities = self._polarities.predict(features).tolist()
        return [
            Tag(aspect, polarity if aspect in POLAR_ASPECTS else 0)
            for aspect, polarity in zip(aspects, polarities, strict=True)
        ]

    def tag_reviews(self, reviews: Sequence[str]) -> list[list[Tag]]:
        """A tag for each sentence of each review. A line is a sentence even without a full stop."""
        split = [[s for line in review.splitlines() for s in sentences(line)] for review in reviews]
        tags = iter(self.tag_sentences([sentence for review in split for sentence in review]))
        return [[next(tags) for _ in review] for review in split]

    def score(self, reviews: Sequence[LabelledReview]) -> TaggerScores:
        texts, truth = zip(*(sentence for review in reviews for sentence in review), strict=True)
        tagged = self.tag_sentences(texts)
        true_aspects, aspects = [tag.aspect for tag in truth], [tag.aspect for tag in tagged]
        commonest = [max(ASPECTS, key=true_aspects.count)] * len(truth)
        polar = [index for index, tag in enumerate(truth) if tag.polarity]
        true_polarities = [truth[index].polarity for index in polar]
        polarities = self._polarities.predict(self._vectorizer.transform([texts[index] for index in polar]))

        def aspect_f1(predicted: Sequence[str], average: str) -> float:
            return 100 * float(
                f1_score(true_aspects, predicted, labels=ASPECTS, average=average, zero_division=0)
            )

        def polarity_f1(predicted: Sequence[int]) -> float:
            return 100 * float(f1_score(true_polarities, predicted, average="macro"))

        def mean_coverage(tags: Sequence[Tag]) -> float:
            ends = np.cumsum([len(review) for review in reviews])
            each = [
                coverage(tags[end - len(review) : end]) for review, end in zip(reviews, ends, strict=True)
            ]
            return 100 * float(np.mean(each))

        return TaggerScores(
            sentences=len(truth),
            aspect_macro_f1=aspect_f1(aspects, "macro"),
            aspect_micro_f1=aspect_f1(aspects, "micro"),
            baseline_macro_f1=aspect_f1(commonest, "macro"),
            baseline_micro_f1=aspect_f1(commonest, "micro"),
            polarity_macro_f1=polarity_f1(polarities),
            baseline_polarity_macro_f1=polarity_f1([max((1, -1), key=true_polarities.count)] * len(polar)),
            labelled_coverage=mean_coverage(truth),
            tagged_coverage=mean_coverage(tagged),
        )


def train_tagger(disapere: Path) -> tuple[AspectTagger, TaggerScores]:
    """A tagger trained on the folder's train and dev splits, with its scores on the test split."""
    train, dev, test = (_read_split(disapere / split) for split in ("train", "dev", "test"))
    try:
        tagger = AspectTagger(train + dev)
        return tagger, tagger.score(test)
    except ValueError as error:
        raise InputError(disapere, f"too few labelled sentences for a tagger: {error}") from error


def touched(tags: Sequence[Tag]) -> set[str]:
    return {tag.aspect for tag in tags} - {NO_ASPECT}


def coverage(tags: Sequence[Tag]) -> float:
    """The share of the eight aspects that a review touches."""
    return len(touched(tags)) / len(ASPECTS)


def recall(tags: Sequence[Tag], meta_review: Sequence[Tag]) -> float | None:
    """The share of the meta-review's aspects that a review touches, or None if it has none."""
    wanted = touched(meta_review)
    return len(wanted & touched(tags)) / len(wanted) if wanted else None
