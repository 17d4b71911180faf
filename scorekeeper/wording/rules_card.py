"""A game's rules card, generated from its settings so that it cannot drift from the scoring."""

from typing import NamedTuple

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.narrator import DRAWN, Narrator
from scorekeeper.wording.phrases import Phrase, _, ngettext
from scorekeeper.wording.ranking import deck_line, ranking_lines
from scorekeeper.wording.stakes import prize_lines

_CALLS = {
    "blitz": Phrase("With 31, call “{call}”."),
    "fire": Phrase("With three aces, call “{call}”."),
}


class Section(NamedTuple):
    title: str
    lines: list[str]
    choices: tuple[str, ...] = ()


def rules_card(narrator: Narrator) -> list[Section]:
    rules, words, game = narrator.rules, narrator.words, GAMES[narrator.preset]
    play = game.play[rules.exchange]
    deal = " ".join(line() for line in (words.before_the_deal, play.deal) if line)
    ending = [" ".join(line() for line in game.ending)]
    if not (knock := PRESETS[narrator.preset].has_knock):
        ending.append(_("There is no knocking."))
    if game.on_31 and not rules.hand_ranking.brag:
        ending.append(game.on_31())
    ranking = ranking_lines(rules.hand_ranking, own_call="blitz" in game.calls)
    scoring = [*words.card(knock=knock), DRAWN()]
    return [
        Section(_("The deal"), [_players(narrator), deal]),
        Section(_("On your turn, do one of these"), ending, tuple(one() for one in play.turn)),
        Section(_("How hands rank"), ranking + _calls(narrator)),
        Section(words.card_title(), scoring),
        Section(_("Winning"), winning_lines(narrator)),
    ]


def winning_lines(narrator: Narrator) -> list[str]:
    rules = narrator.rules
    lines = [*_the_end(narrator), narrator.words.worth_line(), *prize_lines(rules, narrator.voice)]
    if rules.side_bets:
        lines.append(_("Any two players, in or out, may make a side bet on who will win."))
    return list(filter(None, lines))


def call_line(narrator: Narrator, category: str) -> str:
    """Say what to call out with a blitz or fire, if this game has a word of its own for it."""
    call = narrator.voice.calls.get(category)
    played = narrator.rules.fire if category == "fire" else not narrator.rules.hand_ranking.brag
    return _CALLS[category](call=call()) if call and played else ""


def _calls(narrator: Narrator) -> list[str]:
    line = " ".join(filter(None, (call_line(narrator, category) for category in _CALLS)))
    return [line] if line else []


def _the_end(narrator: Narrator) -> list[str]:
    if limit := narrator.rules.round_limit:
        return [
            narrator.words.wins_at_the_limit(limit),
            _("Misdeals do not count. The game ends sooner if only one player is left in."),
        ]
    return [narrator.words.how_to_win()]


def _players(narrator: Narrator) -> str:
    rules = narrator.rules
    lines = [_("For 2 to {most} players.", most=rules.most_seats), deck_line(rules.deck)]
    if (served := rules.deck // PRESETS[narrator.preset].cards_each) < rules.most_seats:
        lines.append(
            ngettext(
                "That is enough cards for {count} player.",
                "That is enough cards for {count} players.",
                served,
            )
        )
    return " ".join(lines)
