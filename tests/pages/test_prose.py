import re

from classroom.lessons.prose import typeset
from stage.mathml import inline


def test_punctuation_is_kept_with_the_formula_before_it():
    kept = re.findall(
        r'<span class="unbroken">(.*?</span>\S*?)</span>', typeset("$a$ or $b$, ($c$).")
    )
    assert [re.sub("<.*?>", "", each) for each in kept] == ["b,", "(c)."]


def test_a_norms_bars_are_centred_on_the_line():
    assert inline(r"\|w\|").count('symmetric="true"') == 2
