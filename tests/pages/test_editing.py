"""A draft: views become steps, edits keep the rest of the file, and it is one browser's alone."""

import re
import tomllib
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import Image
from visiting import KEY, Visit, author_of, lesson, press, refusals, text, visit, with_table

from classroom.editor import drafts
from classroom.editor.document import Document, Spot
from classroom.editor.pictures import KILOBYTES, shrunk
from classroom.editor.views import View
from classroom.lessons import library
from classroom.lessons.format import SHIPPED, parse_lesson, read_lesson, source
from classroom.live.hall import HALL, Hall
from classroom.live.location import SETTING
from engine import InputError
from playgrounds import NAMES
from stage.things import name_for
from ui.site import ROOT

HEAD = 'format = 2\ntitle = "T"\n[[chapter]]\ntitle = "C"\n[[chapter.step]]\nsay = "a"\n'
OWNER = name_for(KEY)


def lesson_of(app):
    document = Document("")
    document.add_step(View.on_stage(app.page, app.showing).as_a_step(document) | {"say": "Look."})
    return document


@pytest.mark.parametrize(
    "link",
    [
        *NAMES,
        "curve-fitting?M=9&ln_lambda=-7.5&added=0.5,1_0.25,-1&tab=capacity",
        "gradient-descent?surface=formula&f=x^2%2By&start=1,2&decay=true&step=7",
        "boundaries?data=painted&points=0,1,0_1,1,1&features=squares,sines&enlarged=boundary",
        "regression?data=diabetes&features=bmi,age&hide=seed&projector=true",
        "draw?digit=8&tab=weights",
    ],
)
def test_a_view_becomes_a_step_with_its_panels_controls_and_settings(link):
    app = Visit(*link.partition("?")[::2])
    made = parse_lesson(lesson_of(app).text())
    [slide], options = made.slides, app.showing.options
    assert slide.panels
    for setting in options.own_settings():
        assert slide.options[setting] == options[setting] or setting.name in ("tab", "ready")
    assert not refusals(lesson("mine", "", author_of(made)))
    assert "tab=weights" not in link or "weights" in slide.panels


@pytest.mark.parametrize("page", ["curve-fitting", "regression", "boundaries"])
def test_a_visitors_table_goes_with_the_step_and_gives_the_same_figures(page):
    app = with_table(page, (ROOT / "tests/data/flats.csv").read_text())
    made = parse_lesson(lesson_of(app).text())
    panels = ",".join(made.slides[0].panels)
    before = Visit(page, f"{app.link}&panels={panels}", app.visitor, bare=True)
    assert re.search(r"\d", text(before))
    assert text(before) in text(lesson("mine", "", author_of(made)))


@pytest.mark.parametrize(
    ("page", "panel", "kind", "controls", "kept"),
    [
        ("curve-fitting", "fit", "sketch", ["M", "ln_lambda"], ()),
        ("curve-fitting", "fit", "sample", ["M"], ()),
        ("draw", "pad", "digit", ["model", "clear"], ("clear",)),
        ("regression", "fit", "line", ["tilt", "seed"], ("tilt",)),
    ],
)
def test_a_way_to_answer_takes_out_the_controls_that_have_no_part_in_it(
    page, panel, kind, controls, kept
):
    document = Document("")
    shown = {"page": page, "panels": [panel], "controls": controls}
    step = document.step(document.add_step(shown | {"say": "a", "ask": "?", "reveal": "!"}))
    document.put(step, "answer", "kind", kind)
    assert parse_lesson(document.text()).slides[0].controls == kept


def test_a_step_whose_table_is_a_mistake_can_still_be_given_a_reveal():
    document = lesson_of(visit("gradient-descent"))
    document.write(document.step(at := Spot(0, 0)), {"table": "flats"})
    after = View.on_stage("gradient-descent", visit("gradient-descent", runs=3).showing)
    assert after.as_a_reveal(document, at)["then"] == {"runs": 3}


def test_a_second_view_becomes_the_state_after_reveal():
    document = lesson_of(visit("curve-fitting", M=9, ln_lambda=-3))
    after = View.on_stage("curve-fitting", visit("curve-fitting", M=3, N=15).showing)
    step = document.step(at := Spot(0, 0))
    document.write(step, {"ask": "?", "reveal": "!"} | after.as_a_reveal(document, at))
    assert step["then"] == {"M": 3, "ln_lambda": "", "N": 15}
    answer = parse_lesson(document.text()).slides[1].options
    assert (answer.degree, answer.ln_lambda, answer.count) == (3, None, 15)
    with pytest.raises(InputError, match="stays on its step’s playground"):
        View.on_stage("draw", visit("draw").showing).as_a_reveal(document, at)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_file_that_is_opened_and_not_changed_is_written_as_it_was(name):
    assert Document(source(name).decode()).text() == source(name).decode()


def test_any_words_and_any_order_survive_the_file():
    """The same edits are made to plain lists."""
    rng, written = Random(0), source("fit").decode() + "# My own comment\n"
    bits = [*"'\"\\\n\t#[]=é a\x07", "'''", '"""', r"\theta", "[[chapter]]", "\r\n"]
    expected = [step for chapter in tomllib.loads(written)["chapter"] for step in chapter["step"]]
    for _ in range(120):
        document = Document(written)
        spots = [
            Spot(c, n) for c, each in enumerate(document.chapters) for n in range(len(each["step"]))
        ]
        at = spots[number := rng.randrange(len(spots))]
        match rng.choice(["write", "add", "remove", "move"]):
            case "write":
                words = "x" + "".join(rng.choices(bits, k=rng.randrange(8))) + rng.choice("x'")
                document.write(document.step(at), {"note": words})
                expected[number] = expected[number] | {"note": words}
            case "add":
                document.add_step(document.step(at).unwrap(), at)
                expected.insert(number, expected[number])
            case "remove" if number < len(spots) - 1:
                document.remove_step(at)
                del expected[number]
            case "move" if number < len(spots) - 2:
                to = document.move_step(at, 1)
                if to == (at.chapter, at.step + 1):
                    expected.insert(number + 1, expected.pop(number))
                assert document.step(to)["say"] == expected[number + (to[1] > 0)]["say"]
        written = document.text()
        steps = [step for chapter in tomllib.loads(written)["chapter"] for step in chapter["step"]]
        stripped = [
            [{k: str(v).strip() for k, v in s.items()} for s in all] for all in (steps, expected)
        ]
        assert stripped[0] == stripped[1]
    assert "# My own comment" in written
    assert "\n\n\n[[" not in written


def test_comments_go_with_their_step_and_a_table_that_is_misnamed_stays():
    steps = "".join(f'\n# about {n}\n[[chapter.step]]\nsay = "{n}"\n' for n in "BCD")
    written = HEAD + 'table = "bean"\n' + steps + "\n[tables]\nbeans = 'x'\n"
    document = Document(written.replace("\n", "\r\n"))
    document.move_step(document.remove_step(Spot(0, 1)), 1)
    assert re.findall(r'# about (.)\n.*\nsay = "(.)"', document.text()) == [("D", "D"), ("C", "C")]
    assert "about B" not in document.text()
    assert "beans = 'x'" in document.text()
    assert tomllib.loads(Document.step_as_text({"title": "a", "step": 1})) == {
        "title": "a",
        "step": 1,
    }


def test_starting_twice_does_not_lose_the_lesson_that_was_edited():
    drafts.change(OWNER, lambda _: HEAD)
    for name in (*SHIPPED, *SHIPPED):
        drafts.replace(OWNER, source(name).decode())
    drafts.bring_back(OWNER)
    assert drafts.find(OWNER).lesson.source == HEAD.encode()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("a." * 20_000 + "a = 1", "dots"),
        ("panels = [0x" + "f" * 5000 + "]", "a number too long"),
        ("panels = " + "[" * 150 + "]" * 150, "too deep"),
        ("note = '''" + "|a" * 250 + "\n" + "|-" * 250 + "\nb" * 262 + "'''", "all its cells"),
    ],
    ids=range(4),
)
def test_a_file_that_would_be_costly_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        parse_lesson(HEAD + lines)


def test_words_may_hold_a_table():
    [slide] = parse_lesson(HEAD.replace('"a"', "'''So:\n\n|a|b|\n|-|-|\n|1|2|\n\nEnd'''")).slides
    assert "<td>2</td>" in slide.words


def test_other_layouts_of_a_file_can_be_edited_and_chapters_keep_their_links():
    inline = 'format = 2\ntitle = "T"\nchapter = [{title = "A", step = [{say = "a"}]}, {title = "B", step = [{say = "b"}]}]'  # noqa: E501
    old = (ROOT / "tests/data/lessons/fit-format-1.toml").read_text(encoding="utf-8")
    for written in (inline, old):
        before, document = parse_lesson(written), Document(written)
        document.move_chapter(0, 1)
        first, second, *rest = parse_lesson(document.text()).chapters
        assert [second, first, *rest] == before.chapters


def a_picture(size, **saved):
    noise = Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))
    noise.save(file := BytesIO(), "JPEG", **saved)
    return file.getvalue()


def test_a_picture_is_made_small_and_upright_loses_its_notes_and_goes_with_its_step():
    (exif := Image.Exif()).update({0x0112: 6, 0x010E: "taken at home"})
    small = shrunk(a_picture((1800, 900), exif=exif))
    assert len(small) <= 1024 * KILOBYTES
    assert b"at home" not in small
    assert Image.open(BytesIO(small)).height > 1.9 * Image.open(BytesIO(small)).width
    document = Document(HEAD)
    at = document.add_step(
        {"say": "b", "picture": document.attach_picture(small), "caption": '"><b>'}
    )
    app = lesson("mine", "", author_of(read_lesson(document.text().encode())), slide=2)
    assert "data:image/webp;base64," in app.sent
    assert "&#34;&gt;&lt;b&gt;" in app.sent
    document.remove_step(at)
    assert "pictures" not in document.text()


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('picture = "a"', "there is no picture “a”"),
        ('picture = "a"\n[pictures]\na = "PHN2Zz48L3N2Zz4="', "not a PNG, JPEG or WebP"),
        ('picture = "a"\n[pictures]\na = "http://a.test/a.png"', "not a PNG, JPEG or WebP"),
        ('page = "draw"\npanels = ["pad"]\ntable = "a"', "a table needs the page"),
        ("FIT\n[tables]\na = '''x,t\n1,2\n2,3\n3,x\n4,5'''", "the table “a”: row 3 has “x”"),
        ("FIT\n[tables]\na = '''x;t\n1;2\n2;3\n3;4\n4;5'''", "with commas between"),
        ("FIT\n[tables]\na = '''x,t\n1,5,2\n2,3\n3,4\n4,5'''", "row 1 has 3 cells"),
        ("FIT\n[tables]\na = '''1,2\n1,2\n2,3\n3,4\n4,5'''", "must name the columns"),
        ("FIT\n[tables]\na = '''x,y,t\n1,2,3\n2,3,4\n3,4,5\n4,5,6'''", "a table has 2 columns"),
        (
            'page = "gradient-descent"\npanels = ["paths"]\nset = {surface = "formula", f = "x^"}',
            "the formula f: ",
        ),
        *((f'formula = "{latex}"', "eaten a backslash") for latex in (
            r"\theta\times\frac12", r"\nu", r"a \ne b", r"\tilde x", r"\rho", r"\tan x",
        )),
        (r'ask = "Is $\nu$ small?"' + '\nreveal = "b"', "eaten a backslash"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_with_its_step(step, cause):
    step = step.replace("FIT", 'page = "curve-fitting"\npanels = ["fit"]\ntable = "a"')
    with pytest.raises(InputError, match=f"Chapter 1 \\(“C”\\), step 1: .*{cause}"):
        parse_lesson(HEAD + step)


def test_an_eaten_backslash_in_format_1_is_put_back_and_named():
    written = HEAD.replace("= 2", "= 1") + 'page = "draw"\nformula = "\\theta\\times\\frac12"'
    read, meant = (parse_lesson(each) for each in (written, written.replace("\\", "\\\\")))
    assert read.slides[0].formula == meant.slides[0].formula
    assert "step 1: the double quotes around formula had eaten" in read.remarks[0]
    assert meant.remarks == []


def test_a_draft_with_a_mistake_is_kept_and_shown_but_starts_no_class():
    drafts.replace(OWNER, HEAD + '[[chapter.step]]\nsay = "b"\nask = "c"')
    assert "step 2: ask and reveal go together" in text(lesson("mine", slide=2))
    assert "step 2" in press(lesson("mine"), "Start a class").reply["notice"]
    with pytest.raises(InputError, match="title is missing"):
        drafts.change(OWNER, lambda written: written.replace('"T"', '""'))
    assert drafts.find(OWNER).lesson.title == "T"


def test_a_draft_outlasts_the_process_and_reaches_no_other_browser(database, monkeypatch):
    monkeypatch.setenv(SETTING, database)
    drafts.replace(OWNER, HEAD)
    drafts.replace(OWNER, HEAD.replace('"T"', '"Second"'))
    vars(HALL).update(vars(Hall()))
    assert (drafts.find(OWNER).lesson.title, drafts.find(OWNER).earlier) == ("Second", "T")
    drafts.bring_back(OWNER)
    assert (drafts.find(OWNER).lesson.source, drafts.find(OWNER).earlier) == (
        HEAD.encode(),
        "Second",
    )
    for key in ("o" * 32, "", OWNER):
        assert "has none" in refusals(Visit("lessons", "lesson=mine", bare=True, key=key))[0]
    drafts.delete(OWNER)
    assert drafts.find(OWNER) is None


def test_two_tabs_lose_neither_edit_and_a_full_store_drops_nobodys(database, monkeypatch):
    monkeypatch.setenv(SETTING, database)
    drafts.replace(OWNER, HEAD)
    others = iter([lambda written: written + "# theirs\n"])

    def mine(written):
        with suppress(StopIteration):
            drafts.change(OWNER, next(others))
        return written + "# mine\n"

    drafts.change(OWNER, mine)
    assert drafts.find(OWNER).lesson.source.decode() == HEAD + "# theirs\n# mine\n"
    monkeypatch.setattr(drafts, "MEGABYTES", 0.015)
    with pytest.raises(InputError, match="no room"):
        drafts.replace("another", HEAD)
    assert drafts.find("another") is None
    monkeypatch.setattr(drafts, "DAYS", -1)
    HALL.delete_expired()
    drafts.change(OWNER, str)
    HALL.delete_expired()
    assert drafts.find(OWNER) is None


def test_a_folders_lessons_have_lasting_links_and_follow_their_files(tmp_path, monkeypatch):
    monkeypatch.setenv(library.SETTING, str(tmp_path / "in"))
    assert library.shelf().mistakes == ["CHALKBOARD_LESSONS does not name a folder."]
    (tmp_path / "in").mkdir()
    for name, written in {"in/one": HEAD, "in/bad": "[", "in/fit": HEAD, "secret": HEAD}.items():
        (tmp_path / f"{name}.toml").write_text(written)
    shelf = library.shelf()
    assert list(shelf.lessons) == ["one", *SHIPPED]
    assert [mistake[:20] for mistake in shelf.mistakes] == [
        "bad.toml: The file i",
        "fit.toml: Give it an",
    ]
    (tmp_path / "in/one.toml").write_text(HEAD.replace('"a"', '"Changed."'))
    assert "Changed." in text(lesson("one"))
    assert "There is no lesson" in refusals(lesson("../secret"))[0]
