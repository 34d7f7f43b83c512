"""A lesson's notes, as a page for the teacher to print or keep on another screen."""

from markupsafe import Markup

from .format import Lesson
from .steps import Slide

_PAGE = Markup("""<!DOCTYPE html>
<html lang="en"><meta charset="UTF-8"><meta name="viewport" content="width=device-width">
<title>Notes: {title}</title>
<style>
body {{ max-width: 46em; margin: auto; padding: 1em; font: 1em/1.4 system-ui, sans-serif }}
li p {{ margin: 0.3em 0 }}
aside {{ padding-left: 0.7em; border-left: 0.25em solid #17694f; font-style: italic }}
</style>
<h1>{title}</h1>{chapters}</html>""")


def notes(lesson: Lesson) -> str:
    chapters = Markup().join(
        Markup("<h2>{}</h2><ol>{}</ol>").format(each.title, Markup().join(map(_item, each.slides)))
        for each in lesson.chapters
    )
    return _PAGE.format(title=lesson.title, chapters=chapters)


def _item(slide: Slide) -> Markup:
    note = Markup("<aside>{}</aside>").format(slide.note) if slide.note else ""
    words = Markup("<li>{}<b>{}</b>{}{}</li>")
    return words.format(slide.words, slide.question, slide.formula, "" if slide.reveals else note)
