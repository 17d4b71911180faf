"""Why a tournament is refused."""

from scorekeeper.wording.phrases import Phrase, Plural
from scorekeeper.wording.setting_words import Words

SENTENCES: dict[str, Words] = {
    "no_tournament": Phrase("This table has no such tournament."),
    "no_card_table": Phrase("This tournament has no link for Table {number}."),
    "too_many_tournaments": Phrase("A table has at most {most} tournaments."),
    "tournament_full": Phrase("A tournament takes at most {most} changes, undos included."),
    "tournament_changed": Phrase(
        "Somebody else changed the tournament first, so this was not saved. "
        "It is now at version {version}."
    ),
    "entrant_count": Phrase("A tournament has 2 to {most} entrants, not {count}."),
    "group_too_large": Phrase("This game seats at most {most} at a table."),
    "group_size": Phrase("This game seats 2 to {most} at a table, not {count}."),
    "wrong_points": Phrase(
        "The points must be 2 to {most} whole numbers from 0 to {highest}, "
        "best place first and never rising, such as 4, 3, 2, 1."
    ),
    "wrong_prizes": Phrase("There can be up to {most} prizes, each from 0 to {highest} cents."),
    "no_setting_given": Phrase("Give at least one setting to change."),
    "sittings_drawn_already": Plural(
        "{count} sitting has been drawn already.", "{count} sittings have been drawn already."
    ),
    "not_an_entrant": Phrase("{given} has not entered this tournament."),
    "entered_already": Phrase("{player} has entered already."),
    "has_withdrawn": Phrase("{player} has withdrawn."),
    "seated_twice": Phrase("{player} can have only one seat."),
    "shared_a_sitting": Phrase(
        "{players} both have a seat in sitting {number} of “{name}”, so they cannot be merged."
    ),
    "unseat_too_late": Phrase("A seat can be taken away only before its games begin."),
    "entrants_unseated": Phrase("Seat {players} too, or have them withdraw."),
    "too_few_to_draw": Phrase("A draw needs at least two entrants who have not withdrawn."),
    "all_sittings_drawn": Phrase(
        "All the sittings have been drawn. To play on, raise their number in the settings."
    ),
    "games_unfinished": Plural(
        "{count} game of the tournament is unfinished. Finish it or throw it away first.",
        "{count} games of the tournament are unfinished. Finish them or throw them away first.",
    ),
    "swap_needs_two": Phrase("Choose two players who have a seat in the latest sitting."),
    "swap_too_late": Phrase("Players can be swapped only before their games begin."),
    "group_not_playing": Phrase("Choose a table that is still playing."),
    "decider_not_a_run": Phrase(
        "A decider is for two or more players next to each other in the standings, "
        "with everyone who shares their ranks."
    ),
    "game_dropped": Phrase(
        "This game's seating no longer stands in its tournament. Bring it back there, with Undo "
        "or Redo."
    ),
    "stakes_in_tournament": Phrase(
        "A tournament's games have no stakes. Its money is the fee and the prizes."
    ),
    "group_link_only": Phrase(
        "This link only keeps score in the current game at Table {number}. Ask the organiser."
    ),
    "tournament_differs": Phrase(
        "What is stored beside the tournament “{name}” differs from its log."
    ),
    "dropped_games_differ": Phrase(
        "The games thrown away differ from what the tournaments' logs say."
    ),
}
