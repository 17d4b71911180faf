"""The one place that turns what happened into sentences, for every screen and the command line."""

from collections.abc import Callable, Mapping, Sequence

from scorekeeper.engine.cards.deck import cards_of
from scorekeeper.engine.game.entries import Bet, Dealer, Join, Leave, Penalty, Rebuy, Result, Round
from scorekeeper.engine.game.places import places_in
from scorekeeper.engine.game.replay import Step
from scorekeeper.engine.game.state import State
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.engine.scoring.outcome import Outcome
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.wording import stakes
from scorekeeper.wording.cards import faces
from scorekeeper.wording.county import county_words
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.hands import headline
from scorekeeper.wording.phrases import (
    Phrase,
    Plural,
    _,
    figure,
    listed,
    ngettext,
    ordinal,
    pgettext,
)
from scorekeeper.wording.ranking import tie_line
from scorekeeper.wording.scoring import words_for
from scorekeeper.wording.scoring.interface import Narration
from scorekeeper.wording.scoring.lives import ALL_OUT
from scorekeeper.wording.setting_words import Words
from scorekeeper.wording.voice import Voice

DRAWN = Phrase("In a drawn round nobody pays or scores.")
ONLY_A_RESULT = Phrase("Only the result is known.")

# Translators: for several, {players} may be their number.
_HAD_31 = Plural("{players} had 31.", "{players} had 31.")
_HAD_FIRE = Plural("{players} had fire.", "{players} had fire.")
_AT_THE_END = {
    "lowest": Plural("{players} was lowest.", "{players} tied for lowest."),
    "highest": Plural("{players} was highest.", "{players} tied for highest."),
}
_JOINS = (
    # Translators: {score} is like "3 points" in the nominative; word around others.
    Phrase("{player} joins after {neighbour} with {score}."),
    Phrase("{player} joins after {neighbour} with {score}, for {price}."),
)


class Narrator:
    """Tells what happens in one game, under one set of rules."""

    def __init__(
        self,
        preset: str,
        rules: Rules,
        names: Mapping[Seat, str],
        money: Callable[[int], str],
        county_word: str = "",
    ) -> None:
        self.preset, self.rules, self.scoring = preset, rules, scoring_of(rules)
        game = GAMES[preset]
        self.voice = Voice(names, county_words(game.county, county_word), money, game.calls)
        self.words = words_for(self.scoring)(self.scoring, self.voice)
        self.units = self.words.units

    def tell(self, step: Step) -> Narration:
        """Say what an entry did: in full, by which rule, and in one line."""
        narration = (
            self._round(step, step.outcome) if step.outcome else Narration(self._between(step))
        )
        after, county = step.after, self.voice.county
        afloat, out = (self.voice.players(step.who_became(one)) for one in ("county", "out"))
        reached = county.reached(len(afloat), players=afloat) if afloat else ""
        gone = county.gone_out(len(out), players=out) if out else ""
        ending = self._wins(after) if after.finished else ""
        last = after.out_of_rounds(self.rules)
        if after.ended_early:
            why = self.words.when_stopped()
        elif last and self.rules.round_limit:
            why = self.words.wins_at_the_limit(self.rules.round_limit)
        else:
            why = self.words.why_out(step) if out else ""
        return Narration(
            _joined(
                narration.text,
                reached,
                gone,
                _("That was the last round.") if last else "",
                ending or self.words.what_follows(step),
            ),
            _joined(narration.rule, why),
            self._in_brief(step, narration, _joined(reached, gone)),
        )

    def in_short(self, step: Step, outcome: Outcome, room: int) -> str:
        """Tell a round in about `room` characters, by counting players where there are several."""
        showdown, county = outcome.showdown, self.voice.county
        told: list[tuple[Words, Sequence[Seat]]] = [
            (_HAD_FIRE, showdown.fire) if showdown.fire else (_HAD_31, showdown.blitz),
            (county.gone_out, step.who_became("out")),
            (county.reached, step.who_became("county")),
        ]
        if not any(seats for _words, seats in told):
            end = self.scoring.decided_by[0]
            told = [(_AT_THE_END[end], getattr(showdown, end))]
        sentences = [
            words(count, players=[figure(count)] if count > 1 else self.voice.players(seats))
            for words, seats in told
            if (count := len(seats))
        ]
        while len(sentences) > 1 and len(_joined(*sentences)) > room:
            sentences.pop()
        return _joined(*sentences)

    def hands(self, step: Step) -> list[tuple[str, str, str]]:
        """List the name, worth and cards of each hand shown, best first."""
        if not (isinstance(step.entry, Round) and step.entry.hands and step.outcome):
            return []
        names, hands = self.voice.names, step.entry.hands
        return [
            (names[seat], headline(worth), faces(cards_of(hand)) if isinstance(hand, str) else "")
            for seat, worth in (step.outcome.showdown.worths or {}).items()
            for hand in [hands[seat]]
        ]

    def next_round(self, state: State) -> str:
        """Write the heading of the round to be played next."""
        number, last = state.rounds + 1, state.last_round(self.rules)
        if last is None:
            return _("Round {number}", number=number)
        return _("Round {number} of {last}", number=number, last=last)

    def victory(self, state: State) -> str:
        """Write the heading that says who won."""
        players = self.voice.players(state.winners)
        return ngettext("{players} wins", "{players} share the win", len(players), players=players)

    def standing(self, state: State, seat: Seat) -> str:
        """Say what a player has, or why they have nothing."""
        match state.status[seat]:
            case _ if state.result:
                # Nobody counted.
                return ""
            case "in":
                return self.units(state.score[seat])
            case "county":
                return self.voice.county.status()
            case "out":
                return self.voice.county.out_status()
            case "left":
                return pgettext("a player's status: gone home", "Left")

    def _in_brief(self, step: Step, narration: Narration, fates: str) -> str:
        """Write the one line. `fates` says who reached the county or went out."""
        if isinstance(step.entry, Result):
            return ONLY_A_RESULT()
        if fates and step.outcome:
            return _joined(self.words.lead_in(step, step.outcome), fates)
        return _joined(narration.brief or narration.text, fates)

    def _wins(self, state: State) -> str:
        players = self.voice.players(state.winners)
        return ngettext(
            "{players} wins.", "{players} share the win.", len(players), players=players
        )

    def _round(self, step: Step, outcome: Outcome) -> Narration:
        if outcome.drawn:
            drawn, rule = _("A drawn round."), ALL_OUT if outcome.rule == "all_out" else DRAWN
            narration = Narration(_joined(*self.words.knocked(outcome), drawn), rule(), drawn)
        else:
            narration = self.words.round(step, outcome)
            narration = narration._replace(rule=_joined(self._tie_break(outcome), narration.rule))
        if isinstance(step.entry, Round) and (away := self.voice.players(step.entry.away)):
            sat_out = ngettext("{players} sat out.", "{players} sat out.", len(away), players=away)
            return narration._replace(text=_joined(narration.text, sat_out))
        return narration

    def _tie_break(self, outcome: Outcome) -> str:
        showdown = outcome.showdown
        if outcome.costs_everyone:
            return ""
        if showdown.unbroken:
            players = self.voice.players(showdown.unbroken)
            return _("The tie stands without the cards of {players}.", players=players)
        ranking = self.rules.hand_ranking
        # A tie that was tapped in may have been called on the totals alone.
        tapped = showdown.worths is None and any(
            len(getattr(showdown, end)) > 1 for end in self.scoring.decided_by
        )
        in_doubt = tapped and ranking.tie_break != "none" and not showdown.blitz
        return tie_line(ranking) if showdown.parted or in_doubt else ""

    def _result(self, state: State, entry: Result) -> str:
        place, names = places_in(state, self.scoring), self.voice.names
        placed = (
            f"{ordinal(place[tied[0]])}\u00a0{listed(names[s] for s in tied)}"
            for tied in entry.places
        )
        return _("The result: {places}.", places="; ".join(placed))

    def _between(self, step: Step) -> str:
        entry, names = step.entry, self.voice.names
        if isinstance(entry, Bet):
            return stakes.bet_line(entry, self.voice)
        if isinstance(entry, Result):
            return self._result(step.after, entry)
        if not isinstance(entry, Join | Rebuy | Leave | Penalty | Dealer):
            called_off = _("Side bets are called off.") if step.after.bets else ""
            return _joined(_("The table stops here."), called_off)
        moved = abs(step.gain(entry.player))
        price = self.voice.money(moved * self.scoring.stake) if self.scoring.stake else ""
        facts = {"player": names[entry.player], "score": self.units(moved), "price": price}
        match entry:
            case Join() if entry.player in step.before.status:
                facts["score"] = self.units(step.after.score[entry.player])
                if price and moved:
                    return _("{player} comes back with {score}, for {price}.", **facts)
                return _("{player} comes back with {score}.", **facts)
            case Join():
                seats = list(step.after.score)
                facts["neighbour"] = names[seats[seats.index(entry.player) - 1]]
                joins = _JOINS[bool(price)](**facts)
                return _joined(joins, stakes.buy_in_line(self.rules, self.voice))
            case Rebuy() if price:
                return _("{player} buys {score}, for {price}.", **facts)
            case Rebuy() if self.scoring.sells_rebuys:
                return _("{player} buys {score}.", **facts)
            case Rebuy():
                return _("{player} is given {score}.", **facts)
            case Leave():
                return self.words.leaves(step, entry.player)
            case Penalty() if moved < entry.amount:
                return _(
                    "{player} takes a penalty of {score}, and has only {held} to give.",
                    **facts | {"score": self.units(entry.amount)},
                    held=moved,
                )
            case Penalty():
                return _("{player} takes a penalty of {score}.", **facts)
            case Dealer():
                return _("{player} deals next.", **facts)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
