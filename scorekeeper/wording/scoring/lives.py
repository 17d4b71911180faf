"""A game for lives in words. Results and the rules card share each rule's sentence."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from scorekeeper.engine.game.replay import Step
from scorekeeper.engine.game.state import State
from scorekeeper.engine.scoring.outcome import Outcome
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.wording.marks import Mark
from scorekeeper.wording.phrases import Phrase, Plural, Term, _, figure, ngettext
from scorekeeper.wording.scoring.interface import Narration, ScoringWords
from scorekeeper.wording.setting_words import SettingWords

ALL_OUT = Phrase("A round that would put everyone out is drawn.")
_ALL_TIED = Phrase("When everyone ties, nobody pays.")
_LOWEST = Phrase("The lowest hand loses a life.")
_LOWEST_TIED = Phrase("Everyone tied for lowest loses a life.")
_LOSS: dict[object, Phrase] = {0: Phrase("Nothing"), 1: Phrase("1 life"), 2: Phrase("2 lives")}
# Each as "loses", and as "owes": nobody can be said to lose a life that they do not have.
_LOSES = (
    Plural("{players} loses {lives}.", "{players} each lose {lives}."),
    Plural("{players} owes {lives}.", "{players} each owe {lives}."),
)
_WAS_LOWEST = (
    Plural(
        "{players} was lowest and loses 1 life.", "{players} tied for lowest and each lose 1 life."
    ),
    Plural(
        "{players} was lowest and owes 1 life.", "{players} tied for lowest and each owe 1 life."
    ),
)
_KNOCKER_WAS_LOWEST = (
    Plural(
        "{player} knocked, was lowest and loses {count} life.",
        "{player} knocked, was lowest and loses {count} lives.",
    ),
    Plural(
        "{player} knocked, was lowest and owes {count} life.",
        "{player} knocked, was lowest and owes {count} lives.",
    ),
)
_CALLED = Plural("{players} called “{call}”.", "{players} called “{call}”.")
_EVERYONE_ELSE = (Phrase("Everyone else loses 1 life."), Phrase("Everyone else owes 1 life."))
_EVERYONE_AND_KNOCKER = (
    Phrase("Everyone else loses 1 life, {player} 2."),
    Phrase("Everyone else owes 1 life, {player} 2."),
)
# Each with the others there safe, and paying.
_KNOCKER_TIED_SAFE = (
    Phrase("A knocker tied for lowest is safe; the others there are safe."),
    Phrase("A knocker tied for lowest is safe; the others there lose 1."),
)
_KNOCKER_TIED = (
    Plural(
        "A knocker tied for lowest loses {count}; the others there are safe.",
        "A knocker tied for lowest loses {count}; the others there are safe.",
    ),
    Plural(
        "A knocker tied for lowest loses {count}; the others there lose 1.",
        "A knocker tied for lowest loses {count}; the others there lose 1.",
    ),
)


class LivesWords(ScoringWords):
    name = Term("play for", "Lives")
    settings: ClassVar[Mapping[str, SettingWords]] = {
        "lives": SettingWords(Phrase("Lives each")),
        "knocker_loses": SettingWords(Phrase("A losing knocker pays"), _LOSS),
        "county": SettingWords(
            Phrase("Who plays on with no lives left"),
            {
                "everyone": Phrase("Everyone"),
                "first": Phrase("Only the first"),
                "none": Phrase("Nobody"),
            },
        ),
        "tied_knocker_loses": SettingWords(Phrase("A knocker tied for lowest pays"), _LOSS),
        "tied_others_lose": SettingWords(Phrase("Those tied with that knocker pay"), _LOSS),
        "all_tied": SettingWords(
            Phrase("When everyone ties"),
            {"pay": Phrase("The lowest pay as usual"), "draw": Phrase("Nobody pays")},
        ),
        "blitz": SettingWords(
            Phrase("A 31 costs a life to"),
            {"others_pay": Phrase("Everyone else"), "lowest_pays": Phrase("The lowest hand")},
        ),
        "blitzed_knocker_loses": SettingWords(
            Phrase("A knocker beaten by a 31 or fire pays"), _LOSS
        ),
    }
    marks: ClassVar[Mapping[str, Mark]] = {
        "lowest": Mark(
            Term("a small button on the board", "Lost"),
            Phrase("{player} lost"),
        )
    }
    units = Plural("{count} life", "{count} lives")
    unit_label = Term("a heading", "Lives")
    starting_label = Phrase("Starting lives")
    joining_range = Phrase("A player joins with {low} to {high} lives, not {given}.")
    sheet_label = Phrase("Lives after each round")
    chart_title = Phrase("Lives, round by round")

    def round(self, step: Step, outcome: Outcome) -> Narration:
        showdown, voice, unpaid = outcome.showdown, self.voice, outcome.unpaid
        knocker, lowest = voice.names.get(showdown.knocker or "", ""), showdown.lowest
        shown, losses = self._shown(outcome), self._losses(outcome)
        match outcome.rule:
            case "fire" | "blitz":
                rule = self._fire() if showdown.fire else self._blitz()
                text = [*self.knocked(outcome), *shown, losses]
            case "all_tied":
                rule = _ALL_TIED()
                text = [*self.knocked(outcome), *shown, _("Everyone tied."), losses]
            case "knocker_lowest":
                rule, owed = self._knocker_lowest(), max(outcome.amounts.values())
                text = [*shown, _KNOCKER_WAS_LOWEST[unpaid](owed, player=knocker)]
            case "knocker_tied":
                rule = self._knocker_tied()
                text = [*shown, self._tied_with(outcome, knocker), losses]
            case _:
                usual = _LOWEST if len(lowest) == 1 else _LOWEST_TIED
                rule = self._blitz() if showdown.blitz else usual()
                was_lowest = _WAS_LOWEST[unpaid](len(lowest), players=voice.players(lowest))
                text = [*self.knocked(outcome), *shown, was_lowest]
        return Narration(" ".join(text), rule, " ".join([*shown, losses]))

    def card(self, *, knock: bool) -> Iterator[str]:
        rules, county = self.rules, self.voice.county
        yield ngettext(
            "Everyone starts with {count} life. Lost lives go to the pot.",
            "Everyone starts with {count} lives. Lost lives go to the pot.",
            rules.lives,
        )
        yield f"{_LOWEST()} {_LOWEST_TIED()}"
        if knock:
            yield self._knocker_lowest()
            yield self._knocker_tied()
        if rules.all_tied == "draw":
            yield _ALL_TIED()
        if not rules.hand_ranking.brag:
            yield self._blitz(knock)
        if rules.fire:
            yield " ".join([self._fire(knock), _("That includes anyone with 31.")])
        if rules.county == "everyone":
            yield f"{county.for_everyone()} {county.cannot_pay()}"
        elif rules.county == "first":
            shared = _("Several who run out in that same round all stay in. Anyone later is out.")
            yield f"{county.for_the_first()} {shared}"
            yield " ".join([county.cannot_pay(), _("That goes for the first to run out too.")])
        else:
            yield _("With no lives left, you are out.")
        yield ALL_OUT()

    def for_a_beginner(self) -> tuple[str, list[str]]:
        tokens = ngettext(
            "A token is a coin, a match or anything else that stands for a life. "
            "You start with {count}, and the app counts it for you.",
            "A token is a coin, a match or anything else that stands for a life. "
            "You start with {count}, and the app counts them for you.",
            self.rules.lives,
        )
        lines = [tokens, " ".join([_LOWEST(), _("You need not be best: just do not be worst.")])]
        if self.rules.county == "none":
            lines.append(_("With no lives left, you are out."))
        return _("Tokens and lives"), lines

    def how_to_win(self) -> str:
        return _("Outlast the others to win the pot.")

    def worth_line(self) -> str:
        if stake := self.scoring.stake:
            return _("Each life is worth {amount}.", amount=self.voice.money(stake))
        return _("No money rides on the lives.")

    def at_stake(self, state: State) -> str:
        stake, pool = self.scoring.stake, self.rules.buy_in * len(state.status)
        if pool and not (stake and state.pot):
            return _("Prizes {amount}", amount=self.voice.money(pool))
        pot = self.voice.money(state.pot * stake) if stake else figure(state.pot)
        amount = f"{pot} + {self.voice.money(pool)}" if pool else pot
        return _("Pot {amount}", amount=amount)

    def leaves(self, step: Step, seat: Seat) -> str:
        player = self.voice.names[seat]
        if not step.gain(seat):
            return _("{player} leaves.", player=player)
        return ngettext(
            "{player} leaves, and the pot gets {count} life.",
            "{player} leaves, and the pot gets {count} lives.",
            -step.gain(seat),
            player=player,
        )

    def lead_in(self, step: Step, outcome: Outcome) -> str:
        if shown := self._shown(outcome):
            return " ".join(shown)
        named = {*step.who_became("county"), *step.who_became("out")}
        return self._each_loses({s: n for s, n in outcome.amounts.items() if s not in named})

    def why_out(self, step: Step) -> str:
        if self.rules.county == "none":
            return ""
        if step.before.county_open or (step.outcome and step.outcome.unpaid):
            return self.voice.county.cannot_pay()
        return self.voice.county.only_the_first()

    def _shown(self, outcome: Outcome) -> list[str]:
        fire, blitz = map(self.voice.players, (outcome.showdown.fire, outcome.showdown.blitz))
        if call := self.voice.calls.get("fire" if fire else "blitz" if blitz else ""):
            players = fire or blitz
            return [_CALLED(len(players), players=players, call=call())]
        if fire:
            return [ngettext("{players} had fire.", "{players} had fire.", len(fire), players=fire)]
        if blitz:
            return [ngettext("{players} had 31.", "{players} had 31.", len(blitz), players=blitz)]
        return []

    def _losses(self, outcome: Outcome) -> str:
        owed, unpaid = outcome.amounts, outcome.unpaid
        if outcome.rule in ("fire", "blitz") and len(owed) > 2:
            knocker = outcome.showdown.knocker or ""
            if owed.get(knocker, 1) > 1:
                return _EVERYONE_AND_KNOCKER[unpaid](player=self.voice.names[knocker])
            return _EVERYONE_ELSE[unpaid]()
        return self._each_loses(owed, unpaid) or _("Nobody pays.")

    def _each_loses(self, owed: Mapping[Seat, int], unpaid: bool = False) -> str:
        lines = []
        for amount in sorted(set(owed.values()), reverse=True):
            players = self.voice.players(seat for seat in owed if owed[seat] == amount)
            lines.append(_LOSES[unpaid](len(players), players=players, lives=self.units(amount)))
        return " ".join(lines)

    def _tied_with(self, outcome: Outcome, knocker: str) -> str:
        showdown = outcome.showdown
        others = self.voice.players(seat for seat in showdown.lowest if seat != showdown.knocker)
        # Those who pay are named just after, so once is enough.
        if len(others) > 1 and self.rules.tied_others_lose:
            return ngettext(
                "{player} knocked and tied for lowest with {count} other.",
                "{player} knocked and tied for lowest with {count} others.",
                len(others),
                player=knocker,
            )
        return _(
            "{player} knocked and tied for lowest with {others}.", player=knocker, others=others
        )

    def _fire(self, knock: bool = True) -> str:
        if knock and self.rules.blitzed_knocker_loses == 2:
            return _("Fire costs everyone else a life, and a knocker 2.")
        return _("Fire costs everyone else a life.")

    def _blitz(self, knock: bool = True) -> str:
        if self.rules.blitz == "lowest_pays":
            return _("A 31 costs only the lowest hand.")
        if knock and self.rules.blitzed_knocker_loses == 2:
            return _("A 31 costs everyone else a life, and a knocker 2.")
        return _("A 31 costs everyone else a life.")

    def _knocker_lowest(self) -> str:
        return ngettext(
            "A knocker who is lowest alone loses {count}.",
            "A knocker who is lowest alone loses {count}.",
            self.rules.knocker_loses,
        )

    def _knocker_tied(self) -> str:
        lives, others_pay = self.rules.tied_knocker_loses, self.rules.tied_others_lose
        return _KNOCKER_TIED[others_pay](lives) if lives else _KNOCKER_TIED_SAFE[others_pay]()
