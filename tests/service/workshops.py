"""A workshop whose drafts need no model, and which a file's name can tell to wait, crash or fail."""

import os
import time

from kgplatform.document import Kind
from kgplatform.generate.draft import Comment, Draft, Finding
from kgplatform.generate.evidence import entry, sentence_at
from kgplatform.generate.recommendation import Recommendation
from kgplatform.service.workshop import Workshop


class ScriptedWorkshop(Workshop):
    def __init__(self, hold):
        self.hold = hold

    def draft(self, document, paper_id):
        self.announce("Writing")
        while self.hold.exists():
            time.sleep(0.01)
        if document.source.startswith("crash"):
            os._exit(1)
        if document.source.startswith("bug"):
            raise ValueError(document.title)
        paragraphs = [index for index, block in enumerate(document.blocks) if block.kind is Kind.PARAGRAPH]
        opening, first, last = (sentence_at(document, at, 0) for at in (None, paragraphs[0], paragraphs[-1]))
        return Draft(
            source=document.source,
            title=document.title,
            paper_id=paper_id,
            summary=(Comment(f"It says: {opening.quote}", "fact", (opening,)),),
            strengths=(Comment("The opening is clear.", "opinion", (first,)),),
            weaknesses=(Comment("The ending is abrupt.", "opinion", (last,)),),
            questions=(),
            findings=tuple(
                Finding("uncited_reference", "Look at the first entry.", (entry(document, 0),))
                for _ in document.references[:1]
            ),
            recommendation=Recommendation("reject", 0.4),
            not_checked=(),
        )
