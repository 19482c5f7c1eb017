"""The rows of an evaluation: what the humans, the trivial baselines and the models wrote on each paper."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kgplatform.document import Document, Review
from kgplatform.generate.reviewer.review_text import SECTIONS, review_sections

HUMAN = "human reviews"

# One remark on every aspect, true of no paper in particular.
_TEMPLATE = {
    "summary": [
        "This paper proposes a new method for a machine learning problem.",
        "The authors analyse the method and evaluate it in experiments on several datasets.",
        "The results show that the proposed approach outperforms existing methods.",
    ],
    "strengths": [
        "The paper is well written and easy to follow.",
        "The problem is important and of interest to the community.",
        "The proposed idea is novel and interesting.",
        "The approach is technically sound, and the claims are supported by the analysis.",
        "The experiments are extensive and demonstrate the effectiveness of the proposed method.",
    ],
    "weaknesses": [
        "The novelty is limited, as the method is a combination of existing techniques.",
        "The paper lacks a comparison with recent related work and stronger baselines.",
        "Some implementation details and hyperparameters are missing, so the results are hard to reproduce.",
        "It would be better to evaluate the method on larger datasets and in more realistic settings.",
        "There is no ablation study to show the contribution of each component of the model.",
        "The assumptions are strong, and it is not clear that they hold in practice.",
        "Some of the notation is confusing, and the presentation of the main results could be improved.",
        "The authors do not discuss the computational cost or the limitations of their approach.",
    ],
    "questions": [
        "How does the proposed method compare to other methods in terms of training time and memory?",
        "How sensitive is the performance to the choice of the hyperparameters?",
        "Can the authors provide more intuition on why the method works?",
        "Is it possible to extend this approach to other tasks or models?",
        "What happens if the assumptions are not satisfied?",
    ],
}


class Written(NamedTuple):
    """One review of one paper. A field is None where the system offers nothing of the kind."""

    text: str | None = None
    # The weaknesses and questions.
    critique: str | None = None
    # 1 to accept, -1 to reject, 0 for neither.
    verdict: int | None = None


# For each paper, what a system wrote: humans write several reviews, and the others one.
System = Sequence[Sequence[Written]]


def from_sections(sections: Mapping[str, Sequence[str]], verdict: int | None = None) -> Written:
    return Written(
        text="\n".join(point for name in SECTIONS for point in sections[name]),
        critique="\n".join([*sections["weaknesses"], *sections["questions"]]),
        verdict=verdict,
    )


def human_reviews(document: Document) -> list[Review]:
    return [review for review in document.reviews if not review.is_meta and review.text.strip()]


def humans(documents: Sequence[Document], neutral_rating: float) -> System:
    def written(review: Review) -> Written:
        sections = review_sections(review.text)
        critique = f"{sections['weaknesses']}\n{sections['questions']}".strip()
        rating = review.rating
        verdict = None if rating is None else (rating > neutral_rating) - (rating < neutral_rating)
        return Written(review.text, critique or None, verdict)

    return [[written(review) for review in human_reviews(document)] for document in documents]


def baselines(documents: Sequence[Document], human: System, seed: int) -> dict[str, System]:
    choose = random.Random(seed)
    abstracts = [document.abstract or "" for document in documents]
    count = len(documents)
    rows: dict[str, System] = {"fixed template": [[from_sections(_TEMPLATE)]] * count}
    if count > 1:
        shift = choose.randrange(1, count)
        rows["another paper's review"] = [[choose.choice(human[(i + shift) % count])] for i in range(count)]
    return rows | {
        "abstract": [[Written(abstract)] for abstract in abstracts],
        "abstract + template": [[from_sections(_TEMPLATE | {"summary": [text]})] for text in abstracts],
        "always accept": [[Written(verdict=1)]] * count,
        "always reject": [[Written(verdict=-1)]] * count,
    }
