"""The words that head a spreadsheet's columns, in each of the app's languages."""

import re
from typing import Literal

from scorekeeper.formats.names import look_of
from scorekeeper.formats.spreadsheets.grids import Cell

Role = Literal[
    "date", "name", "players", "winner", "won", "place", "net", "points", "numbers", "game_id",
    "game", "sitting", "round", "table", "first_name", "infix", "surname", "loss", "currency",
    "other",
]  # fmt: skip
# Of two columns with one role, the one whose heading comes first here counts. `numbers` could be
# money, places or points, and `other` is known so that it is not taken for a player.
_HEADINGS: dict[Role, dict[str, str]] = {
    "date": {
        "en": "date, started, game date, date played, played on, date time, when, timestamp",
        "de": "datum, beginn, spieldatum, termin, wann, zeitstempel",
        "nl": "speeldatum, begonnen, wanneer, tijdstempel",
    },
    "name": {
        "en": "player, player name, name, who",
        "de": "spieler, spielerin, spieler in, spielername, wer",
        "nl": "speler, spelersnaam, naam, deelnemer, wie",
    },
    "first_name": {"en": "first name, firstname, given name", "de": "vorname", "nl": "voornaam"},
    "infix": {"nl": "tussenvoegsel, tussenvoegsels"},
    "surname": {
        "en": "surname, last name, lastname, family name",
        "de": "nachname, familienname, zuname",
        "nl": "achternaam, familienaam",
    },
    "players": {
        "en": "players, who played, participants, present, names, others, opponents, losers",
        "de": "mitspieler, teilnehmer, spieler innen, namen, anwesend, dabei, gegner",
        "nl": "spelers, deelnemers, medespelers, aanwezig, tegenstanders",
    },
    "winner": {
        "en": "winner, winners, won by, who won, champion",
        "de": "gewinner, sieger, gewinnerin, siegerin, gewinner in, sieger in",
        "nl": "winnaar, winnaars, gewonnen door",
    },
    "won": {"en": "won, win", "de": "gewonnen, sieg", "nl": "overwinning"},
    "place": {
        "en": "place, position, pos, rank, finish, placing, placement, finishing position",
        "de": "platz, platzierung, rang, pl",
        "nl": "plaats, positie, plek, klassering",
    },
    "net": {
        "en": "net, p l, pnl, profit, profit loss, win loss, won lost, net profit, "
        "net winnings, winnings, money, amount",
        "de": "netto, gewinn verlust, gewinn, gewinne, saldo, bilanz, geld, betrag",
        "nl": "winst verlies, winst, bedrag",
    },
    "loss": {"en": "loss, losses, lost", "de": "verlust, verluste, verloren", "nl": "verlies"},
    "points": {
        "en": "points, pts, score",
        "de": "punkte, pkt, punktzahl",
        "nl": "punten, ptn",
    },
    "numbers": {"en": "result", "de": "ergebnis, resultat", "nl": "uitslag, resultaat"},
    "game_id": {
        "en": "game id, gameid, game number, game no, game nr, match id, match",
        "de": "spiel id, spielnummer, spiel nr, spielnr, partie, partie nr",
        "nl": "spel id, spelnummer, spel nr, potje, partij",
    },
    "game": {"en": "game", "de": "spiel", "nl": "spel"},
    "sitting": {"en": "sitting, session, heat", "de": "durchgang, serie", "nl": "zitting, sessie"},
    "round": {"en": "round", "de": "runde, spielrunde", "nl": "ronde, speelronde"},
    "table": {
        "en": "table, table no, table number",
        "de": "tisch, tisch nr, tischnummer",
        "nl": "tafel, tafel nr, tafelnummer",
    },
    "currency": {"en": "currency", "de": "währung", "nl": "valuta, munteenheid"},
    "other": {
        "en": "id, no, nr, number, index, day, weekday, week, month, year, season, night, time, "
        "rounds, games, pot, stake, stakes, buy in, buyin, cash out, cashout, check, balance, "
        "note, notes, comment, comments, remarks, host, venue, location, status, paid",
        "de": "nummer, lfd nr, tag, wochentag, spieltag, woche, kw, monat, jahr, saison, abend, "
        "zeit, uhrzeit, runden, spiele, topf, pott, kasse, einsatz, kontrolle, bemerkung, "
        "bemerkungen, notiz, notizen, kommentar, gastgeber, ort, bezahlt",
        "nl": "dag, maand, jaar, seizoen, avond, tijd, rondes, inzet, inleg, controle, opmerking, "
        "opmerkingen, notitie, notities, gastheer, locatie, betaald",
    },
}
_TOTALS = {
    "en": "total, totals, subtotal, grand total, sum, overall, average, avg, balance",
    "de": "summe, summen, gesamt, insgesamt, gesamtsumme, zwischensumme, gesamtergebnis, "
    "durchschnitt, schnitt, endstand, saldo",
    "nl": "totaal, totalen, subtotaal, eindtotaal, som, gemiddeld, gemiddelde, eindstand",
}
LANGUAGES = tuple(_TOTALS)
_TOTAL_WORDS = {*", ".join(_TOTALS.values()).split(", "), "σ"}
_ROLES = {
    heading: (role, rank)
    for role, by_language in _HEADINGS.items()
    for rank, heading in enumerate(", ".join(by_language.values()).split(", "))
}
# The headings of a net that, beside a column of losses, is only what was won.
_GAINS = {"profit", "winnings", "gewinn", "gewinne", "winst"}
# A unit or a format after the heading, as in "Net (€)".
_ASIDE = re.compile(r"\(.*\)|\[.*\]|\b(in )?(eur|euro|usd|gbp|chf)\b|\bin [€$£]")
_LONGEST = 60


def role_of(heading: Cell) -> tuple[Role, int] | None:
    """Find what a column holds, and how far down its role's list the heading is."""
    text = look_of(str(heading)[:_LONGEST])
    if re.fullmatch(r"\+ ?/? ?[-−–]|±|[€$£]", text):
        return "net", len(_ROLES)
    if text == "#" or text.startswith("unnamed: ") or is_total(heading):
        return _ROLES.get(_words(text), ("other", 0))
    return _ROLES.get(_words(text))


def is_gain(heading: Cell) -> bool:
    return _words(look_of(str(heading)[:_LONGEST])) in _GAINS


def may_be_net(heading: Cell) -> bool:
    """Whether a heading is short for "Platz" in German, but for profit and loss in English."""
    return _words(look_of(str(heading)[:_LONGEST])) == "pl"


def is_total(cell: Cell) -> bool:
    """Whether a cell labels a sum, as "Total" and "Summe 2025:" do."""
    if not isinstance(cell, str):
        return False
    return _words(cell[:_LONGEST].casefold()).rstrip("0123456789 ") in _TOTAL_WORDS


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _ASIDE.sub("", text)))
