"""All that a way of scoring has to say."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from scorekeeper.engine.game.replay import Step
from scorekeeper.engine.game.state import State
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.outcome import Outcome
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.wording.marks import Mark
from scorekeeper.wording.phrases import Phrase, Plural, Term, _
from scorekeeper.wording.setting_words import SettingWords
from scorekeeper.wording.voice import Voice


class Narration(NamedTuple):
    text: str
    # The rule that applied, in the words of the rules card.
    rule: str = ""
    # The board's one large line. Empty where the text is short enough.
    brief: str = ""


class ScoringWords(ABC):
    name: ClassVar[Term]
    settings: ClassVar[Mapping[str, SettingWords]]
    # By the lists that decide a round.
    marks: ClassVar[Mapping[str, Mark]]
    # So many of whatever is scored, and the same as a heading.
    units: ClassVar[Plural]
    unit_label: ClassVar[Term]
    starting_label: ClassVar[Phrase]
    joining_range: ClassVar[Phrase]
    sheet_label: ClassVar[Phrase]
    chart_title: ClassVar[Phrase]
    card_title: ClassVar[Phrase] = Phrase("Who pays")
    before_the_deal: ClassVar[Phrase | None] = None
    wins_at_the_limit: ClassVar[Plural] = Plural(
        "The game ends after {count} round, and the best score wins.",
        "The game ends after {count} rounds, and the best score wins.",
    )
    when_stopped: ClassVar[Phrase] = Phrase("When a game is stopped, the best score wins.")
    before_stopping: ClassVar[Phrase] = Phrase(
        "Whoever is ahead wins and takes the pot; a tie shares it."
    )

    def __init__(self, scoring: Scoring, voice: Voice) -> None:
        self.scoring, self.rules, self.voice = scoring, scoring.rules, voice

    @abstractmethod
    def round(self, step: Step, outcome: Outcome) -> Narration:
        """Tell a round that was not drawn."""

    @abstractmethod
    def card(self, *, knock: bool) -> Iterator[str]:
        """Yield the rules card's lines on who pays or scores. `knock` is whether there is one."""

    @abstractmethod
    def for_a_beginner(self) -> tuple[str, list[str]]:
        """Explain, under a heading, the things that are won and lost."""

    @abstractmethod
    def how_to_win(self) -> str:
        """Say how a game without a round limit is won."""

    @abstractmethod
    def at_stake(self, state: State) -> str:
        """Say what is at stake, in a few words for the corner of the board."""

    def worth_line(self) -> str:
        return ""

    def leaves(self, step: Step, seat: Seat) -> str:
        score = self.units(step.after.score[seat])
        # Translators: {score} is like "3 chips" in the nominative; word around any other case.
        return _("{player} leaves with {score}.", player=self.voice.names[seat], score=score)

    def what_follows(self, step: Step) -> str:
        """Tell anything else that an entry has brought about, in a game that goes on."""
        return ""

    def lead_in(self, step: Step, outcome: Outcome) -> str:
        """Say in brief what else a round did, before who reached the county or went out."""
        return self.round(step, outcome).brief

    def why_out(self, step: Step) -> str:
        return ""

    def knocked(self, outcome: Outcome) -> list[str]:
        knocker = outcome.showdown.knocker
        return [_("{player} knocked.", player=self.voice.names[knocker])] if knocker else []
