import pytest

from kgplatform.ingest.pdf.glyphs import UNDECODED, UNKNOWN, decode

SENTENCE = "the count of the walks and the paths"


@pytest.mark.parametrize(
    ("font", "flags", "codes", "text"),
    [
        ("F34", 0, "di\x1busion, pp. 3\x157", "diffusion, pp. 3–7"),
        ("F34", 0, "a \x02mark\x03", "a mark"),
        ("Arial", UNDECODED, SENTENCE, SENTENCE),
        ("Arial", UNDECODED, "".join(chr(ord(letter) - 29) for letter in SENTENCE), SENTENCE),
        ("CMEX10", UNDECODED, "X", "∑"),
        ("Scrambled", UNDECODED, "q7", UNKNOWN * 2),
    ],
)
def test_glyph_numbers_become_letters_where_their_order_is_known(font, flags, codes, text):
    span = {"font": font, "char_flags": flags, "text": codes}
    decode([span])
    assert span["text"] == text
