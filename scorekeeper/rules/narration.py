"""The one place that turns a result into sentences, for every screen and the command line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.cards.deck import faces
from scorekeeper.cards.spelling import read_hand
from scorekeeper.cards.working import headline
from scorekeeper.phrases import counted, isolated, listed
from scorekeeper.rules import rule_lines
from scorekeeper.rules.entries import Bet, Dealer, Join, Leave, Penalty, Rebuy, Round
from scorekeeper.rules.outcome import Outcome
from scorekeeper.rules.payout import Payout, bet_result
from scorekeeper.rules.replay import Step
from scorekeeper.rules.settings import Rules
from scorekeeper.rules.state import State

UNITS = {"lives": ("life", "lives"), "pot": ("chip", "chips"), "points": ("point", "points")}


class Told(NamedTuple):
    text: str
    rule: str = ""
    # Short enough for the Save button.
    brief: str = ""


@dataclass(frozen=True)
class Narrator:
    rules: Rules
    county: str
    money: Callable[[int], str]

    def units(self, number: int) -> str:
        return counted(number, *UNITS[self.rules.scoring])

    def of(self, rules: Rules) -> "Narrator":
        return replace(self, rules=rules)

    def tell(self, step: Step) -> Told:
        told = self._round(step, step.outcome) if step.outcome else Told(self._between(step))
        text = " ".join([told.text, *self._consequences(step)])
        rule = " ".join(
            filter(None, [told.rule, rule_lines.closing(step, self.rules, self.county)])
        )
        brief = told.brief or told.text
        if step.after.finished:
            brief += f". {self.victory(step.after)[:-1]}"
        elif out := step.now("out"):
            brief += f". {_do(out, 'is', 'are')} out"
        return Told(text, rule, brief)

    def hands(self, step: Step) -> list[tuple[str, str, str]]:
        """Name, worth and cards of each hand shown, best first."""
        if not (isinstance(step.entry, Round) and step.entry.hands and step.outcome):
            return []
        hands = step.entry.hands
        return [
            (name, headline(worth), faces(read_hand(hand)) if isinstance(hand, str) else "")
            for name, worth in (step.outcome.showing.worths or {}).items()
            for hand in [hands[name]]
        ]

    def victory(self, state: State) -> str:
        return f"{_do(state.winners, 'wins', 'share the win')}."

    def bet(self, bet: Bet) -> str:
        odds = f" {self.money(bet.against)}" if bet.against != bet.amount else ""
        backed = "themselves" if bet.on == bet.player else isolated(bet.on)
        return (
            f"{isolated(bet.player)} bets {self.money(bet.amount)} on {backed}, "
            f"against{odds}{' from' if odds else ''} {isolated(bet.taker)}."
        )

    def bet_standing(self, bet: Bet, state: State) -> str:
        if not state.finished:
            gone = {"out": "is out", "left": "has left"}.get(state.status[bet.on])
            return f"Lost as things stand: {isolated(bet.on)} {gone}." if gone else ""
        if won := bet_result(bet, state):
            winner, loser = (bet.player, bet.taker) if won > 0 else (bet.taker, bet.player)
            return f"{isolated(winner)} wins {self.money(abs(won))} from {isolated(loser)}."
        return "Called off."

    def payout(self, payout: Payout) -> str:
        """How a net came about."""
        parts = []
        if payout.stake or self.rules.scoring == "pot":
            parts.append(f"bought {self.units(payout.bought)}, kept {payout.held:,}")
            if payout.share:
                parts.append(f"took {payout.share:,} from the pot")
        if payout.bets:
            verb = "won" if payout.bets > 0 else "lost"
            parts.append(f"{verb} {self.money(abs(payout.bets))} on side bets")
        return ", ".join(parts)

    def _round(self, step: Step, outcome: Outcome) -> Told:
        showing, rule = outcome.showing, rule_lines.applied(outcome, self.rules)
        if outcome.rule in ("drawn", "all_out"):
            text = brief = "A drawn round."
        elif outcome.rule == "pot":
            text, brief = self._pot(step, outcome)
        elif outcome.rule == "points":
            text, brief = self._points(outcome)
        else:
            text, brief = self._lives(step, outcome)
        if showing.knocker and outcome.rule not in ("knocker_lowest", "knocker_tied"):
            text = f"{isolated(showing.knocker)} knocked. {text}"
        if isinstance(step.entry, Round) and step.entry.away:
            text += f" {listed(step.entry.away)} sat out."
        return Told(text, rule, brief.removesuffix("."))

    def _lives(self, step: Step, outcome: Outcome) -> tuple[str, str]:
        showing, owed = outcome.showing, outcome.amounts
        knocker = isolated(showing.knocker or "")
        # Nobody can be said to lose a life that they do not have.
        verb = "owe" if step.short else "lose"
        losses = "; ".join(
            f"{_do(names, f'{verb}s', f'each {verb}')} {self.units(amount)}"
            for amount in sorted(set(owed.values()), reverse=True)
            for names in [[name for name in owed if owed[name] == amount]]
        )
        losses = losses or "Nobody pays"
        if outcome.rule in ("fire", "blitz"):
            shown = (
                f"{listed(showing.fire or showing.blitz)} had {'fire' if showing.fire else '31'}"
            )
            if len(owed) > 2:
                losses = f"Everyone else {verb}s {self.units(1)}"
                if owed.get(showing.knocker or "", 1) > 1:
                    losses += f", {knocker} {max(owed.values())}"
            return f"{shown}. {losses}.", f"{shown}. {losses}"
        blitz = f"{listed(showing.blitz)} had 31. " if showing.blitz else ""
        if outcome.rule == "knocker_tied":
            others = [name for name in showing.lowest if name != showing.knocker]
            # Those who pay are named just after, so once is enough.
            named_after = len(others) > 1 and self.rules.tied_others_lose
            tied = f"{len(others)} others" if named_after else listed(others)
            return f"{blitz}{knocker} knocked and tied for lowest with {tied}. {losses}.", losses
        lost = f"{verb}s {self.units(max(owed.values()))}"
        if outcome.rule == "knocker_lowest":
            return f"{blitz}{knocker} knocked, was lowest and {lost}.", f"{knocker} knocked, {lost}"
        lowest = _do(showing.lowest, f"was lowest and {verb}s", f"tied for lowest and each {verb}")
        return f"{blitz}{lowest} {self.units(1)}.", losses

    def _pot(self, step: Step, outcome: Outcome) -> tuple[str, str]:
        winners, share = outcome.showing.highest, self.units(max(outcome.amounts.values()))
        takes = f"takes {share}" if len(winners) == 1 else f"take {share} each"
        how = "had 31" if outcome.showing.blitz else "won" if len(winners) == 1 else "tied"
        text = f"{listed(winners)} {how} and {takes}."
        if odd := step.after.pot:
            text += f" {self.units(odd)} {'stays' if odd == 1 else 'stay'} in the pot."
        return text, f"{listed(winners)} {takes}"

    def _points(self, outcome: Outcome) -> tuple[str, str]:
        parts, brief = [], []
        for place in ("blitz", "highest", "middle", "lowest"):
            names = [name for name, taken in outcome.places.items() if taken == place]
            scored = [f"{isolated(name)} +{outcome.amounts[name]}" for name in names]
            if scored:
                parts.append(
                    f"{'With 31' if place == 'blitz' else place.title()}: {', '.join(scored)}."
                )
                crowd = place == "middle" and len(names) > 2
                brief += [f"{len(names)} in the middle"] if crowd else scored
        return " ".join(parts), ", ".join(brief)

    def _between(self, step: Step) -> str:
        entry, before, after = step.entry, step.before, step.after
        if isinstance(entry, Bet):
            return self.bet(entry)
        if not isinstance(entry, Join | Rebuy | Leave | Penalty | Dealer):
            return "The table stops here." + (" Side bets are called off." if after.bets else "")
        name = isolated(entry.player)
        moved = abs(after.score[entry.player] - before.score.get(entry.player, 0))
        price = f", for {self.money(moved * self.rules.stake)}" if self.rules.stake else ""
        match entry:
            case Join():
                seats = list(after.score)
                neighbour = isolated(seats[seats.index(entry.player) - 1])
                return f"{name} joins after {neighbour} with {self.units(moved)}{price}."
            case Rebuy():
                return f"{name} buys {self.units(moved)}{price}."
            case Leave() if self.rules.scoring == "lives":
                return f"{name} leaves" + (
                    f", and the pot gets {self.units(moved)}." if moved else "."
                )
            case Leave():
                return f"{name} leaves with {self.units(after.score[entry.player])}."
            case Penalty():
                short = f", and has only {moved:,} to give" if moved < entry.amount else ""
                return f"{name} takes a penalty of {self.units(entry.amount)}{short}."
            case Dealer():
                return f"{name} deals next."

    def _consequences(self, step: Step) -> Iterable[str]:
        before, after = step.before, step.after
        for status, word in (("county", self.county), ("out", "out")):
            if names := step.now(status):
                yield f"{_do(names, 'is', 'are')} {isolated(word)}."
        if after.finished:
            yield self.victory(after)
        elif after.ante != before.ante:
            yield f"The ante doubles to {after.ante:,}."
        elif self.rules.scoring == "points" and step.outcome:
            best = max(after.score[name] for name in after.still_in)
            if best >= self.rules.target:
                yield "The lead is shared, so play goes on."


def _do(names: Iterable[str], one: str, many: str) -> str:
    names = list(names)
    return f"{listed(names)} {one if len(names) == 1 else many}"
