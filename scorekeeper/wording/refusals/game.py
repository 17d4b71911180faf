"""What the rules of a game refuse."""

from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.wording.phrases import Phrase, Plural, _
from scorekeeper.wording.scoring import words_for
from scorekeeper.wording.setting_words import Words
from scorekeeper.wording.settings import SETTING_WORDS

_ABSENCES = {
    "out": Phrase("{player} is out."),
    "left": Phrase("{player} has left."),
    "away": Phrase("{player} sits this round out."),
}
_DEEDS = {
    "knock": Phrase("Only a player of the round can knock."),
    "sit_out": Phrase("Only a player who is in can sit a round out."),
    "show": Phrase("Only a player of the round can show a hand."),
    "fire": Phrase("Only a player of the round can have fire."),
    "blitz": Phrase("Only a player of the round can have 31."),
    "highest": Phrase("Only a player of the round can have the highest hand."),
    "lowest": Phrase("Only a player of the round can have the lowest hand."),
    "leave": Phrase("Only a player who is in can leave."),
    "penalty": Phrase("Only a player who is in can take a penalty."),
    "deal": Phrase("Only a player who is in can deal."),
    "be_backed": Phrase("Only a player who is in can be backed to win."),
}
_CLASHES = {
    ("fire", "blitz"): Plural(
        "{players} cannot have both fire and 31.", "{players} cannot have both fire and 31."
    ),
    ("fire", "lowest"): Plural(
        "{players} cannot have both fire and the lowest hand.",
        "{players} cannot have both fire and the lowest hand.",
    ),
    ("blitz", "lowest"): Plural(
        "{players} cannot have both 31 and the lowest hand.",
        "{players} cannot have both 31 and the lowest hand.",
    ),
    ("highest", "lowest"): Plural(
        "{players} cannot have both the highest hand and the lowest hand.",
        "{players} cannot have both the highest hand and the lowest hand.",
    ),
}


def _not_playing(player: str, status: str, deed: str) -> str:
    return f"{_ABSENCES[status](player=player)} {_DEEDS[deed]()}"


def _lists_clash(players: list[str], lists: tuple[str, str]) -> str:
    return _CLASHES[lists](len(players), players=players)


def _highest_beside(players: list[str], hand: str) -> str:
    if hand == "fire":
        return _("Nobody else is highest beside the fire of {players}.", players=players)
    return _("Nobody else is highest beside the 31 of {players}.", players=players)


def _seat_count(deck: int | None, most: int, seated: int) -> str:
    facts = {"deck": deck, "most": most, "seated": seated}
    if deck:
        return _("A game with {deck} cards needs 2 to {most} players, not {seated}.", **facts)
    return _("A game needs 2 to {most} players, not {seated}.", **facts)


def _joining_score(scoring: Scoring, low: int, high: int, given: str) -> str:
    return words_for(scoring).joining_range(low=low, high=high, given=given)


def _setting_forbidden(name: str, given: str) -> str:
    forbidden = SETTING_WORDS[name].forbidden
    assert forbidden
    return forbidden(given=given)


SENTENCES: dict[str, Words] = {
    "no_preset": Phrase("There is no game {given}: choose {choices}."),
    "setting_forbidden": _setting_forbidden,
    "choice_needs": lambda name, value: SETTING_WORDS[name].needs[value](),
    "seat_count": _seat_count,
    "two_seats": Phrase("One player cannot have two seats."),
    "dealer_not_seated": Phrase("The dealer “{player}” is not a player."),
    "not_seated": Phrase(
        "Nobody called “{player}” has a seat in this game: the players are {players}."
    ),
    "not_playing": _not_playing,
    "game_over": Phrase("The game is over, and takes no more entries."),
    "log_too_long": Phrase("A game holds at most {most} entries."),
    "told_two_ways": Phrase("Tell a round in one way only: by name, by hands, or as drawn."),
    "too_few_playing": Phrase("At least two must play a round."),
    "named_twice": Phrase("{player} is named twice in one list."),
    "no_blitz_in_brag": Phrase("There is no 31 (blitz) with Brag hands."),
    "no_fire": Phrase("This game is played without fire."),
    "lists_clash": _lists_clash,
    "highest_beside": _highest_beside,
    "hands_missing": Phrase("A hand is missing for {players}."),
    "hand_given_twice": Phrase("“hands” gives one player's hand twice."),
    "brag_needs_cards": Phrase("Brag hands have no total: give the cards of {player}."),
    "impossible_total": Phrase(
        "{player} cannot have {given}: no hand makes that total with {deck} cards and these rules."
    ),
    "check_cards": Phrase("{reason} Check the cards of {players}."),
    "lowest_missing": Phrase("Say who had the lowest hand."),
    "lowest_missing_too": Phrase("Say who had the lowest hand too."),
    "lowest_despite_blitz": Phrase("Say who was lowest too: here a 31 costs only the lowest hand."),
    "highest_missing": Phrase("Say who had the highest hand."),
    "pot_winner_missing": Phrase("Say who won the pot with the highest hand."),
    "already_seated": Phrase("{player} already has a seat in this game."),
    "seats_taken": Phrase("All {most} seats of this game are taken."),
    "joining_score": _joining_score,
    "no_rebuys": Phrase("This game is played without rebuys."),
    "rebuy_after_leaving": Phrase("{player} has left, and must join again first."),
    "too_many_lives": Phrase("{player} can hold at most {most} lives."),
    "result_after_rounds": Phrase(
        "This game has rounds, so its result follows from them. Play it out, or end it early."
    ),
    "result_seat_count": Phrase("A result is for 1 to {most} players."),
    "result_needed": Phrase(
        "This game has too many or too few players to be played, so it needs its result."
        " Correct the result, or throw the game away."
    ),
    "place_empty": Phrase("Name the winner, and someone for each place that is listed."),
    "nobody_placed": Phrase("Tap the winner first, and then the others in their order."),
    "amount_without_place": Phrase("{player} has an amount, and so needs a place too."),
    "date_unchosen": Phrase("Choose a date, in {first} or later."),
    "date_to_come": Phrase("That day is still to come."),
    "placed_twice": Phrase("{player} is in the result twice."),
    "net_given_twice": Phrase("One player is given two amounts."),
    "result_unbalanced": Phrase(
        "The amounts won and lost must add up to zero, unless the game was paid in cash."
    ),
    "no_side_bets": Phrase("This game is played without side bets."),
    "bet_with_oneself": Phrase("A bet is between two different players."),
    "nothing_to_undo": Phrase("There is nothing to undo."),
    "nothing_to_redo": Phrase("There is nothing to redo."),
    "no_entry": Plural(
        "There is no entry {given}: the log has {count} entry.",
        "There is no entry {given}: the log has {count} entries.",
    ),
    "handover_not_seated": Phrase("Nobody called “{player}” has a seat in this game."),
    "empty_setup": Phrase("A setup entry needs “rules”, “cash”, “dealer” or “players”."),
}
