import re

import pytest
from visiting import refusals, text, train, visit

from classroom.lessons.format import SHIPPED, options_of, read_lesson, shipped
from engine import InputError
from playgrounds.curve_fitting.options import CurveOptions
from ui.site import ROOT

SLIDES = {
    f"{name} {chapter.name} {number}": slide
    for name in SHIPPED
    for chapter in shipped(name).chapters
    for number, slide in enumerate(chapter.slides, 1)
}
HEAD = (
    'format = 1\ntitle = "T"\n[[chapter]]\ntitle = "Fits"\n[[chapter.step]]\npage = "home"\nsay ='
    ' "a"\n'
)


@pytest.mark.parametrize("slide", SLIDES.values(), ids=SLIDES)
def test_what_a_slide_claims_is_on_its_page(slide):
    app = visit(slide.page, **options_of(slide.page)().having(slide.settings).link())
    words = text(train(app) if slide.page == "train" and slide.shows else app)
    assert not refusals(app)
    for phrase in slide.shows:
        assert phrase in words
    for figure in re.findall(r"\d+\.\d\d+%?|\d+ steps", slide.text):
        assert figure in words


def test_the_example_in_the_docs_loads():
    example = re.search(
        r"```toml\n(.*?)```", (ROOT / "docs" / "lessons.md").read_text("utf-8"), re.DOTALL
    )[1]
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        question, answer = read_lesson(example.encode(encoding)).chapters[0].slides
        assert [slide.settings[CurveOptions.degree] for slide in (question, answer)] == [3, 9]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('page = "nowhere"\nsay = "a"', "page must be one of"),
        ('page = "draw"', "say is missing"),
        ('page = "draw"\nsay = 3', "say must be text"),
        ('page = "draw"\nsay = "a"\nrevael = "b"', "“revael” is not one of"),
        ('page = "draw"\nsay = "a"\nask = "b"', "ask and reveal go together"),
        ('page = "draw"\nsay = "a"\nformula = "$$"', "no \\$ signs"),
        (
            'page = "curve-fitting"\nsay = "a"\nset = { M = 16 }',
            "M must be a whole number from 0 to 15",
        ),
        ('page = "curve-fitting"\nsay = "a"\nset = { m = 3 }', "no setting “m”"),
    ],
)
def test_a_mistake_names_its_step(step, cause):
    with pytest.raises(InputError, match=f"Chapter 1 \\(“Fits”\\), step 2: .*{cause}"):
        read_lesson(f"{HEAD}[[chapter.step]]\n{step}".encode())


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (HEAD.replace("= 1", "= 2"), "format = 1"),
        (HEAD + "say = 'twice'", "line 8|end of document"),
        ('format = 1\ntitle = "T"', r"\[\[chapter\]\]"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 300_000, "200 kB"),
    ],
    ids=range(5),
)
def test_a_bad_file_names_its_cause(file, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson(file.encode())
