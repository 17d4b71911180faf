"""Side bets, payouts and going home early, in words."""

from scorekeeper.engine.game.entries import Bet
from scorekeeper.engine.game.state import State
from scorekeeper.engine.money.leaving import Parting
from scorekeeper.engine.money.payouts import Payout, bet_result
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.wording.phrases import Phrase, _, ordinal, percent
from scorekeeper.wording.scoring.interface import ScoringWords
from scorekeeper.wording.voice import Voice

# By whether they back themselves, and whether the two stakes differ.
_BETS = {
    (False, False): Phrase("{player} bets {amount} on {backed}, against {taker}."),
    (False, True): Phrase("{player} bets {amount} on {backed}, against {odds} from {taker}."),
    (True, False): Phrase("{player} bets {amount} on themselves, against {taker}."),
    (True, True): Phrase("{player} bets {amount} on themselves, against {odds} from {taker}."),
}


def bet_line(bet: Bet, voice: Voice) -> str:
    player, backed, taker = voice.players((bet.player, bet.on, bet.taker))
    amount, odds = voice.money(bet.amount), voice.money(bet.against)
    line = _BETS[bet.on == bet.player, bet.against != bet.amount]
    return line(player=player, backed=backed, taker=taker, amount=amount, odds=odds)


def bet_standing(bet: Bet, state: State, voice: Voice) -> str:
    if not state.finished:
        line = {
            "out": Phrase("Lost as things stand: {player} is out."),
            "left": Phrase("Lost as things stand: {player} has left."),
        }.get(state.status[bet.on])
        return line(player=voice.names[bet.on]) if line else ""
    if not (won := bet_result(bet, state)):
        return _("Called off.")
    winner, loser = voice.players((bet.player, bet.taker) if won > 0 else (bet.taker, bet.player))
    amount = voice.money(abs(won))
    return _("{winner} wins {amount} from {loser}.", winner=winner, amount=amount, loser=loser)


def buy_in_line(rules: Rules, voice: Voice) -> str:
    return _("The buy-in is {amount}.", amount=voice.money(rules.buy_in)) if rules.buy_in else ""


def prize_lines(rules: Rules, voice: Voice) -> list[str]:
    """Write the rules card's lines on the buy-in and the prizes."""
    if not rules.buy_in:
        return []
    pays = _("Everyone pays {amount} into the prize pool.", amount=voice.money(rules.buy_in))
    if len(rules.prizes) == 1:
        return [" ".join([pays, _("The winner takes it; joint winners share it.")])]
    shares = [
        _("{share} for {place} place", share=percent(share, 100), place=ordinal(place))
        for place, share in enumerate(rules.prizes, 1)
    ]
    return [
        " ".join([pays, _("The prizes are {shares}.", shares=shares)]),
        _(
            "Players who tie share the prizes of the places that they cover. "
            "A prize for a place beyond the last seat goes to first place."
        ),
    ]


def payout_line(payout: Payout, words: ScoringWords) -> str:
    """Say how a player's net came about."""
    lines, money = [], words.voice.money
    if payout.bought and (payout.stake or words.scoring.played_for_gain):
        facts = {
            "bought": words.units(payout.bought),
            "kept": payout.remaining,
            "share": payout.share,
        }
        if payout.share:
            lines.append(_("Bought {bought}, kept {kept}, took {share} from the pot.", **facts))
        else:
            lines.append(_("Bought {bought}, kept {kept}.", **facts))
    if payout.prize:
        paid, won = money(payout.buy_in), money(payout.prize)
        lines.append(_("Buy-in {amount}, prize {prize}.", amount=paid, prize=won))
    elif payout.buy_in:
        lines.append(_("Buy-in {amount}, no prize.", amount=money(payout.buy_in)))
    if payout.bets > 0:
        lines.append(_("Won {amount} on side bets.", amount=money(payout.bets)))
    elif payout.bets:
        lines.append(_("Lost {amount} on side bets.", amount=money(-payout.bets)))
    return " ".join(lines) or ("" if payout.given else _("No bets."))


def parting_line(parting: Parting, words: ScoringWords) -> str:
    """Say what going home would cost a player, where the keeper chooses who goes."""
    notes, money = [], words.voice.money
    if parting.takes:
        notes.append(_("takes {amount}", amount=money(parting.takes)))
    if parting.net < 0:
        notes.append(_("owes {amount}", amount=money(-parting.net)))
    elif parting.net:
        notes.append(_("is owed {amount}", amount=money(parting.net)))
    if parting.bets_open:
        notes.append(_("has bets still open"))
    if parting.prize_open:
        notes.append(_("may still win a prize"))
    return ", ".join(notes) or (_("owes nothing") if words.scoring.for_money else "")
