"""Each student picks one of a few choices."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase as LETTERS

from markupsafe import Markup

from engine.errors import InputError
from stage import Options, Text, Things
from stage.words import count, percent

from .ways import Mark, Results, Way

MOST_CHOICES = 6


@dataclass(frozen=True, eq=False)
class Vote(Way):
    """An answer is a choice's letter."""

    choices: Sequence[Markup] = ()
    right: str = ""  # a letter. A poll has none

    kind, measure, ranked = "vote", "wrong", False

    def __post_init__(self) -> None:
        if not 2 <= len(self.choices) <= MOST_CHOICES:
            raise InputError(f"a vote needs 2 to {MOST_CHOICES} choices")
        if self.right not in ("", *self.lettered):
            raise InputError(f'right must be a letter, from "A" to "{[*self.lettered][-1]}"')

    def check_the_step(self, panels: Sequence[str], answer: Options) -> None:
        """Any will do."""

    @property
    def lettered(self) -> dict[str, Markup]:
        return dict(zip(LETTERS, self.choices, strict=False))

    @staticmethod
    def check(options: Options) -> None:
        """A vote needs no picture."""

    def within(self, options: Options) -> Options:
        return options

    def taken(self, options: Options, things: Things) -> str:
        return ""

    def options_of(self, text: str) -> Options:
        return self.options

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        if not self.right:
            return Mark(0, f"You chose {text}.")
        if text == self.right:
            return Mark(0, f"You chose {text}, and that is right.")
        return Mark(
            1, f"You chose {text}. The answer is {self.right}.", False, f"It is not {text}."
        )

    def summary(self, results: Results, options: Options) -> str:
        if not self.right:
            return ""
        now, first = (
            each and percent(each.scores.count(0) / len(each), 0)
            for each in (results, results.first)
        )
        return f"Of {count(len(results), 'vote')}, {now} chose {self.right}" + (
            f", against {first} at first." if first else "."
        )

    def label(self, letter: str) -> Markup:
        return Markup('<b class="letter">{}</b> <span>{}</span>').format(
            letter, self.lettered[letter]
        )

    def tally(
        self, results: Results | None, *, marked: bool = False, mine: str = "", style: str = ""
    ) -> Text:
        """Return the choices. With `results` they have bars, and `marked` ticks the right one."""
        rounds = {"": results} if results is not None and not results.alone else {}
        if results is not None and results.first is not None:
            rounds = {"first": results.first, "again": results}
        counts = {name: Counter(a.text for a in each.answers) for name, each in rounds.items()}
        bar = Markup('<div class="count {0}"><i style="--share:{1:.3f}"></i><em>{2} {0}</em></div>')
        cards = []
        for letter in self.lettered:
            right = marked and letter == self.right
            signs = " ".join(["✓"] * right + ["(yours)"] * (letter == mine))
            bars = Markup().join(
                bar.format(name, votes[letter] / max(1, votes.total()), votes[letter])
                for name, votes in counts.items()
            )
            card = Markup('<li class="{}"><p>{} <strong>{}</strong></p><div>{}</div></li>')
            cards.append(card.format("right" * right, self.label(letter), signs, bars))
        return Text(Markup("<ul>{}</ul>").format(Markup().join(cards)), style=f"choices {style}")
