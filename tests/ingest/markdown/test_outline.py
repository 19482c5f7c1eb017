import pytest

from kgplatform.ingest.markdown.outline import Outline


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        ("## 2 Method|### A Simple Bound|#### 2.1.1 Proof|### Cost", "2:1 2.1:2 2.1.1:3 2.2:2"),
        ("## IV. RESULTS|## A. Data|## V. CONCLUSION|## Appendix A", "IV:1 A:2 V:1 A:1"),
        ("## H Proofs|## I Data|## J Code", "H:1 I:1 J:1"),
        ("## 5 Conclusion|### Acknowledgements|## Notes", "5:1 None:2 None:1"),
    ],
)
def test_labels_and_levels(headings, expected):
    outline = Outline()
    lines = [line.split(" ", 1) for line in headings.split("|")]
    blocks = [outline.heading(text, len(hashes)) for hashes, text in lines]
    assert " ".join(f"{block.label}:{block.level}" for block in blocks) == expected
