"""The settings that every page has."""

from .kinds import Flag, Number, Words

PROJECTOR = Flag(
    "projector", "Projector", False, "Large type and thick lines, with less around them."
)
HIDE = Words("hide", "Hide", "", "The names of controls to leave out, with commas between.", 1000)
LESSON = Words("lesson", "Lesson", "", "The lesson in progress: classify or fit.", 40)
CHAPTER = Words("chapter", "Chapter", "", "The name of its chapter.", 40)
SLIDE = Number("slide", "Slide", 1, "The place in that chapter.", range(1, 201))

ALL = [PROJECTOR, HIDE, LESSON, CHAPTER, SLIDE]


def is_hidden(name: str) -> bool:
    return name in HIDE.value.split(",")
