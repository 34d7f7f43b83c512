"""Lesson files: today's format, the first one, and their mistakes."""

import html
import json
import re
import tomllib

import numpy as np
import pytest
from visiting import author_of, lesson, parts, plain, refusals, text

from classroom.lessons.format import SHIPPED, read_lesson, shipped
from classroom.lessons.prose import typeset
from engine import InputError
from playgrounds import WITH_HOME
from ui.site import ROOT

HEAD = 'format = 2\ntitle = "T"\n[[chapter]]\ntitle = "Fits"\n[[chapter.step]]\nsay = "a"\n'
FIT = 'page = "curve-fitting"\nsay = "a"\npanels = ["fit"]\n'


def released(name):
    return (ROOT / f"tests/data/lessons/{name}-format-1.toml").read_bytes()


def first_format(**step):
    lines = "\n".join(f"{key} = {json.dumps(value)}" for key, value in step.items())
    file = HEAD.replace("= 2", "= 1").replace('say = "a"', lines)
    return read_lesson(file.encode()).chapters[0].slides


def test_the_example_in_the_docs_loads():
    manual = (ROOT / "docs" / "lessons.md").read_text("utf-8")
    example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        question, answer, *_ = read_lesson(example.encode(encoding)).chapters[0].slides
        assert (question.options.degree, answer.options.degree) == (3, 9)
        assert answer.options.earlier.degree == 3


@pytest.mark.parametrize("name", SHIPPED)
def test_a_file_of_format_1_opens_whole(name):
    written, read = tomllib.loads(released(name).decode()), read_lesson(released(name))
    visitor = author_of(read)
    assert (read.title, read.about) == (written["title"], written["about"])
    for table, chapter in zip(written["chapter"], read.chapters, strict=True):
        assert (chapter.name, chapter.title) == (table["name"], table["title"])
        slides = iter(enumerate(chapter.slides, 1))
        for step in table["step"]:
            settings = step.get("set", {})
            for key in ["say", "reveal"] if "reveal" in step else ["say"]:
                number, slide = next(slides)
                app = lesson("mine", chapter.name, visitor, slide=number)
                settings = settings | (step.get("then", {}) if key == "reveal" else {})
                values = WITH_HOME[step["page"]].options.checked("", settings)
                assert {setting: app.showing.options[setting] for setting in values} == values
                for words in [step[key], step.get("ask", "") * (key == "say")]:
                    assert " ".join(words.split()) in text(app)
                assert plain(slide.note) == " ".join(step.get("note", "").split())
                assert parts(app, "Panel")
                assert not refusals(app)
            assert bool(slide.formula) == ("formula" in step)
        assert next(slides, None) is None


@pytest.mark.parametrize("name", SHIPPED)
def test_every_released_chapters_link_opens_a_chapter_of_that_name(name):
    for chapter in tomllib.loads(released(name).decode())["chapter"]:
        assert lesson(name, chapter["name"]).settings["chapter"] == chapter["name"]


def test_the_words_of_format_1_stay_as_they_were_written():
    rng = np.random.default_rng(0)
    bits = [*"*_`$\\<>&#-+[]()1. x", "**", "$$", "&amp;", "<i>", "1.", "2)", r"\theta", "\n"]
    for _ in range(1500):
        words = "".join(rng.choice(bits, rng.integers(1, 9)))
        if words.strip():
            [slide] = first_format(page="draw", say=words)
            assert html.unescape(slide.words[3:-4]) == " ".join(words.split())
            assert "<" not in slide.words[3:-4]


def test_a_formula_of_format_1_that_cannot_be_typeset_is_still_shown():
    [slide] = first_format(page="draw", say="a", formula=r"\frac{1")
    assert plain(slide.words + slide.formula).startswith("a")
    assert "1" in plain(slide.words + slide.formula)


@pytest.mark.parametrize(
    ("words", "html"),
    [
        ("**a** *b* `c`", "<p><strong>a</strong> <em>b</em> <code>c</code></p>"),
        ("<script>a</script>", "<p>&lt;script&gt;a&lt;/script&gt;</p>"),
        ("![a](http://b) [c](d)", "<p>![a](http://b) [c](d)</p>"),
        ("from $5 to $10", "<p>from $5 to $10</p>"),
    ],
)
def test_words_take_a_little_markdown_and_no_html(words, html):
    assert typeset(words) == html


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<img src=x onerror=alert(1)>}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x}",
        r'\color{red" onclick="alert(1)}{x}',
        r"<script>x</script>",
    ],
)
def test_mathematics_brings_no_link_script_or_style(latex):
    tags = " ".join(re.findall(r"<[^>]*>", re.sub(r'"[^"]*"', "", typeset(f"${latex}$"))))
    assert "<math" in tags
    assert not re.search(r"<img|<script|\b(href|style|on\w+)=", tags)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('page = "nowhere"\nsay = "a"', "page must be one of"),
        ('page = "draw"', "say is missing"),
        ("say = 3", "say must be text"),
        ('say = "a"\nrevael = "b"', "“revael” is not one of"),
        ('say = "a"\nask = "b"', "ask and reveal go together"),
        ('say = "a"\nformula = "$$"', r"no \$ signs"),
        ('say = "a $\\theta$"', "eaten a backslash"),
        ('say = "a"\npanels = ["fit"]', "page must be one of"),
        ('page = "draw"\nsay = "a"', "either panels or whole_page"),
        ('page = "draw"\nsay = "a"\npanels = ["fit"]', "no panel “fit”. Choose from pad"),
        ('page = "draw"\nsay = "a"\npanels = "pad"', "panels must be a list"),
        ('page = "draw"\nsay = "a"\npanels = ["pad", "bars", "answer"]', "2 at most"),
        (FIT + 'controls = ["M", "N", "seed"]', "2 at most"),
        (FIT + 'ask = "b"\nreveal = "c"\nkeep = ["m"]', "no setting to keep “m”"),
        (FIT + "set = { M = 16 }", "M must be a whole number from 0 to 15"),
        (FIT + "set = { m = 3 }", "no setting “m”"),
    ],
)
def test_a_mistake_names_its_step(step, cause):
    with pytest.raises(InputError, match=f"Chapter 1 \\(“Fits”\\), step 2: .*{cause}"):
        read_lesson(f"{HEAD}[[chapter.step]]\n{step}".encode())


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (HEAD.replace("= 2", "= 3"), "format = 2"),
        (HEAD + "say = 'twice'", "line 7|end of document"),
        (HEAD + "note = 'Don't'", "line 7.*three on each side"),
        (HEAD + 'formula = "\\alpha"', "line 7.*single quotes"),
        ('format = 1\ntitle = "T"', r"\[\[chapter\]\]"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 300_000, "200 kB"),
    ],
    ids=range(7),
)
def test_a_bad_file_names_its_cause(file, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson(file.encode())


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_lessons_use_no_whole_page(name):
    assert not any(s.whole_page for chapter in shipped(name).chapters for s in chapter.slides)


def test_a_step_that_needs_a_trained_model_has_one_unless_it_offers_start():
    def shown(more):
        read = read_lesson(f'{HEAD}page = "train"\npanels = ["accuracy"]\n{more}'.encode())
        return text(lesson("mine", "", author_of(read)))

    assert "Test accuracy" in shown("")
    assert "Press Start" in shown('controls = ["start"]')


def test_displayed_formulas_are_few_as_each_may_search_the_whole_text():
    assert typeset("$$x$$\n\n" * 10).count('display="block"') == 10
    with pytest.raises(InputError, match="10 formulas"):
        typeset("$$x\n\n" * 21)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_no_kind_of_line_end_has_missing_cells_filled_in(end):
    with pytest.raises(InputError, match="all its cells"):
        typeset(end.join(["1|2|3", "-|-|-", "4"]))
