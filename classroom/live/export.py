"""A class's answers, for a spreadsheet."""

from math import inf

import pandas as pd

from engine.tables.export import to_csv

from .rooms import Room

COLUMNS = "chapter slide question kind asking student answer score measure result hidden"


def answers_as_csv(room: Room) -> bytes:
    rows = []
    for step, asking, answer in room.all_answers():
        place, way, mark = room.place(step), answer.way, answer.mark
        where = (place.chapter.title, place.index + 1, place.slide.question.striptags())
        score = mark.score if mark.score < inf else None
        given = (answer.text, score, way.measure, mark.words, answer.hidden)
        rows.append([*where, way.kind, asking, answer.seat, *given])
    return to_csv(pd.DataFrame(rows, columns=COLUMNS.split()))
