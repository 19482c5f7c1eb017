import json

import pytest

from kgplatform.generate.metrics.aspects import train_tagger

LABELLED = [
    ("This paper proposes a {}.", "arg-structuring_summary", "none", "none"),
    ("The {} is clearly written.", "none", "asp_clarity", "pol_positive"),
    ("The {} is not clearly written.", "none", "asp_clarity", "pol_negative"),
    ("The {} is a novel idea.", "none", "asp_originality", "pol_positive"),
    ("The {} is not a novel idea.", "none", "asp_originality", "pol_negative"),
    ("Some remarks on the {} follow.", "none", "none", "none"),
]


@pytest.fixture(scope="session")
def disapere(tmp_path_factory):
    """Invented sentences in DISAPERE's layout."""
    folder = tmp_path_factory.mktemp("disapere")
    splits = {"train": "sorter parser solver filter mixer", "dev": "tagger ranker", "test": "router planner"}
    for split, things in splits.items():
        (folder / split).mkdir()
        for thing in things.split():
            sentences = [
                {
                    "text": text.format(thing),
                    "fine_review_action": action,
                    "aspect": aspect,
                    "polarity": polarity,
                }
                for text, action, aspect, polarity in LABELLED * 3
            ]
            (folder / split / f"{thing}.json").write_text(json.dumps({"review_sentences": sentences}))
    return folder


@pytest.fixture(scope="session")
def tagger(disapere):
    return train_tagger(disapere)[0]
