"""Choosing the sentences of a paper that the reviewer model reads (Yuan and Liu, AAAI 2022).

Pass documents through `blinding.blind` first. Every method returns its sentences in reading order.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, pairwise

import numpy as np
from msgspec import Struct
from Stemmer import Stemmer

from kgplatform.document import Document, Kind
from kgplatform.generate.rouge import ngrams, tokens
from kgplatform.text import sentence_spans

MAX_SENTENCES = 30

_SENTENCES_SEARCHED = 250
_SAMPLES = 1000
_ELITE = 50
_INERTIA = 0.7
_STEADY_ROUNDS = 3
# Thresholds this close count as a repeat: waiting for equal ones doubles the time for almost no gain.
_STEADY_NATS = 0.005
_MAX_ROUNDS = 100
# Longer "sentences" are tables or listings, and would win any contest for variety.
_LONGEST_SENTENCE = 600

_CUE_WORDS = """
    propose present introduce develop design describe contribution novel aim goal motivate address tackle
    investigate study explore analyze analyse examine show demonstrate find found observe reveal indicate
    suggest prove conclude confirm verify validate evaluate experiment result compare baseline benchmark
    dataset ablation outperform surpass achieve improve better best superior limitation assume future
"""
_FUNCTION_WORDS = """
    about above after again all also among and any are because been before being below between both but can
    could did does doing down during each either few for from further had has have having her here him his
    how however into its itself may might more most much must nor not off once one only other our ours out
    over own same shall she should since some such than that the their them then there therefore these they
    this those though through thus too under until upon very via was were what when where whereas whether
    which while who whom whose why will with within without would yet you your
"""
STOP_WORDS = frozenset(_FUNCTION_WORDS.split())
# A backslash marks a LaTeX command, which is no word.
_WORD = re.compile(r"(?<![\\a-z])[a-z]{3,}")


class Sentence(Struct, frozen=True):
    # With runs of white space collapsed.
    text: str
    # An index into `Document.blocks`, or None for the abstract.
    block: int | None
    # Offsets into the text of that block, or of the abstract.
    start: int
    end: int


def abstract_sentences(document: Document) -> list[Sentence]:
    return list(_split(document.abstract or "", None))


def body_sentences(document: Document) -> Iterator[Sentence]:
    for index, block in enumerate(document.blocks):
        if block.kind is Kind.PARAGRAPH:
            yield from (s for s in _split(block.text, index) if len(s.text) <= _LONGEST_SENTENCE)


def _split(text: str, block: int | None) -> Iterator[Sentence]:
    for start, end in sentence_spans(text):
        yield Sentence(" ".join(text[start:end].split()), block, start, end)


def oracle(document: Document, reviews: Sequence[str], limit: int = MAX_SENTENCES) -> list[Sentence]:
    """Sentences added greedily while they raise the mean of ROUGE-1 and ROUGE-2 F over the reviews.

    Bigrams that would span two of the sentences are not counted.
    """
    sentences = [*abstract_sentences(document), *body_sentences(document)]
    if not sentences or not reviews:
        return []
    words = [tokens(sentence.text) for sentence in sentences]
    targets = [ngrams(review) for review in reviews]
    scores = [
        _GrowingRouge(words, [target.unigrams for target in targets]),
        _GrowingRouge([list(pairwise(sentence)) for sentence in words], [t.bigrams for t in targets]),
    ]
    chosen: list[int] = []
    best = 0.0
    while len(chosen) < limit:
        with_each = scores[0].with_each_sentence() + scores[1].with_each_sentence()
        with_each[chosen] = 0
        winner = int(with_each.argmax())
        if with_each[winner] <= best:
            break
        best = with_each[winner]
        chosen.append(winner)
        for score in scores:
            score.add(winner)
    return [sentences[index] for index in sorted(chosen)]


class _GrowingRouge:
    """The mean F score of one n-gram order against R reviews, as S sentences join an extract."""

    def __init__(self, sentences: Sequence[Sequence[Hashable]], reviews: Sequence[Counter]) -> None:
        from scipy.sparse import csr_array

        columns = {gram: i for i, gram in enumerate({gram: 0 for review in reviews for gram in review})}
        self.unmatched = np.zeros((len(columns), len(reviews)))  # (n-grams, R)
        for index, review in enumerate(reviews):
            self.unmatched[[columns[gram] for gram in review], index] = list(review.values())
        self.lengths = np.array([len(sentence) for sentence in sentences])
        found = np.array([columns.get(gram, -1) for sentence in sentences for gram in sentence], dtype=int)
        rows = np.repeat(np.arange(len(sentences)), self.lengths)
        # An entry is one of the reviews' n-grams in one sentence.
        width = len(columns) + 1
        entries, counts = np.unique((rows * width + found)[found >= 0], return_counts=True)
        self.rows, self.grams = np.divmod(entries, width)
        self.gains = np.minimum(counts[:, None], self.unmatched[self.grams])  # (entries, R)
        self.sum_by_sentence = csr_array(
            (np.ones(len(entries)), (self.rows, np.arange(len(entries)))), (len(sentences), len(entries))
        )
        self.matched = np.zeros(len(reviews))
        self.total_lengths = self.unmatched.sum(axis=0)

    def with_each_sentence(self) -> np.ndarray:
        # F = 2 * matches / (length of the extract + length of the review)
        matches = self.matched + self.sum_by_sentence @ self.gains  # (S, R)
        return (2 * matches / np.maximum(self.total_lengths + self.lengths[:, None], 1)).mean(axis=1)

    def add(self, sentence: int) -> None:
        own = slice(*np.searchsorted(self.rows, [sentence, sentence + 1]))
        self.matched += self.gains[own].sum(axis=0)
        self.unmatched[self.grams[own]] -= self.gains[own]
        self.total_lengths += self.lengths[sentence]
        np.minimum(self.gains, self.unmatched.take(self.grams, axis=0), out=self.gains)


def cross_entropy(document: Document, limit: int = MAX_SENTENCES, seed: int = 0) -> list[Sentence]:
    """Of the first 250 sentences with a cue word, at most `limit` whose content words vary most.

    A paper with no cue word at all, such as one in another language, has all 250 searched.
    """
    stemmer = Stemmer("english")
    cues = frozenset(stemmer.stemWords(_CUE_WORDS.split()))
    sentences = list(islice(body_sentences(document), _SENTENCES_SEARCHED))
    stems = [
        stemmer.stemWords([word for word in _WORD.findall(sentence.text.lower()) if word not in STOP_WORDS])
        for sentence in sentences
    ]
    candidates = [i for i, words in enumerate(stems) if not cues.isdisjoint(words)] or range(len(sentences))
    if len(candidates) <= limit:
        return [sentences[index] for index in candidates]
    chosen = _most_varied([stems[index] for index in candidates], limit, np.random.default_rng(seed))
    return [sentences[candidates[index]] for index in chosen]


def abstract_and_cross_entropy(
    document: Document, limit: int = MAX_SENTENCES, seed: int = 0
) -> list[Sentence]:
    """The whole abstract, then at most `limit` sentences of the body."""
    return [*abstract_sentences(document), *cross_entropy(document, limit, seed)]


def _most_varied(sentences: Sequence[Sequence[str]], limit: int, random: np.random.Generator) -> list[int]:
    """The cross-entropy method: sample subsets, and move each sentence's chance toward the best of them."""
    entropy = _Entropy(sentences)
    chances = np.full(len(sentences), min(0.5, limit / len(sentences)), dtype=np.float32)
    best, best_score = np.arange(len(sentences)) < limit, 0.0
    thresholds: list[float] = []
    for _ in range(_MAX_ROUNDS):
        samples = random.random((_SAMPLES, len(sentences)), dtype=np.float32) < chances
        samples = samples[np.count_nonzero(samples, axis=1) <= limit]
        scores = entropy(samples.astype(np.float32))
        elite = np.argsort(-scores)[:_ELITE]
        if scores[elite[0]] > best_score:
            best, best_score = samples[elite[0]], scores[elite[0]]
        chances = _INERTIA * chances + (1 - _INERTIA) * samples[elite].mean(axis=0, dtype=np.float32)
        thresholds.append(float(scores[elite[-1]]))
        if len(thresholds) >= _STEADY_ROUNDS and np.ptp(thresholds[-_STEADY_ROUNDS:]) < _STEADY_NATS:
            break
    return np.flatnonzero(best).tolist()


class _Entropy:
    """H = log N - sum(c log c) / N for subsets of S sentences, where c counts a word and N all words."""

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        columns: dict[str, int] = {}
        found = [columns.setdefault(word, len(columns)) for sentence in sentences for word in sentence]
        rows = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
        counts = np.zeros((len(sentences), len(columns)), dtype=np.float32)
        np.add.at(counts, (rows, np.array(found, dtype=int)), 1)
        self.lengths = counts.sum(axis=1)
        # Most words occur in one sentence only, and their terms can be summed beforehand.
        is_shared = np.count_nonzero(counts, axis=0) > 1
        self.shared = counts[:, is_shared]
        self.private_terms = self._terms(counts[:, ~is_shared])

    @staticmethod
    def _terms(counts: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->i", counts, np.log(np.maximum(counts, 1)))

    def __call__(self, subsets: np.ndarray) -> np.ndarray:
        """(samples, S) of zeros and ones -> (samples,)"""
        lengths = np.maximum(subsets @ self.lengths, 1)
        return np.log(lengths) - (self._terms(subsets @ self.shared) + subsets @ self.private_terms) / lengths
