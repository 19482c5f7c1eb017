"""A reviewer that follows a script, and a draft of the example paper, for tests that need no model."""

from pathlib import Path

from kgplatform.generate.checks.comments import Checker
from kgplatform.generate.draft import Draft
from kgplatform.generate.recommendation import Recommendation

EXAMPLES = Path(__file__).parents[1] / "examples"
SUBMISSION = EXAMPLES / "submission.pdf"

SOUND = {
    "summary": [
        "This paper proposes AgePrune, an edge pruning method that scores each citation by the age of the "
        "cited paper.",
        "The authors evaluate it on semi-supervised node classification with the Cora and CiteSeer datasets.",
        "AgePrune improves accuracy over the unpruned network.",
    ],
    "strengths": ["It is elegant that the method adds no parameters."],
    "weaknesses": ["The paper lacks an ablation study of the score that combines both signals."],
    "questions": ["Why does every node retain its best edge?"],
}
UNSOUND = {
    "summary": ["AgePrune reaches 91.2% on Cora."],
    "strengths": ["The gains in Table 9 are impressive."],
    "weaknesses": ["The method is not compared with DropEdge."],
    "questions": ["Why was GraphMAE left out?"],
}


class ScriptedReviewer:
    """Offers the unsound candidates first, and has room for only as many as there are sound ones."""

    def write(self, subgraph, keep):
        return {
            section: [text for text in (*UNSOUND[section], *sound) if keep(section, text)][: len(sound)]
            for section, sound in SOUND.items()
        }


def draft_of(document, **fields):
    defaults = {
        "source": document.source,
        "title": document.title,
        "paper_id": None,
        **Checker(document).comments(SOUND),
        "findings": (),
        "recommendation": Recommendation("reject", 0.4),
        "not_checked": (),
    }
    return Draft(**defaults | fields)
