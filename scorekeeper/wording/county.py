"""How a table speaks of playing on with no lives left, and of going out after that."""

from dataclasses import dataclass, replace
from functools import partial

from scorekeeper.wording.phrases import Phrase, Plural, PluralTerm, Term, capitalised
from scorekeeper.wording.setting_words import Words


@dataclass(frozen=True)
class CountyWords:
    # As in "Ann is …": what set-up suggests, and a table may replace.
    words: Words
    status: Words
    on_the_sheet: Words
    reached: Words
    for_everyone: Words
    for_the_first: Words
    only_the_first: Words
    times: Words
    out_status: Words
    out_in_round: Words
    gone_out: Words
    cannot_pay: Words


ON_THE_COUNTY = CountyWords(
    # Translators: it must fit your "{players} is {words}.", where a table's own words go.
    words=Term("as in: Ann is …", "on the county"),
    status=Phrase("On the county"),
    on_the_sheet=Term("in a narrow cell of the sheet", "county"),
    reached=Plural("{players} is on the county.", "{players} are on the county."),
    for_everyone=Phrase("With no lives left you are on the county."),
    for_the_first=Phrase("Only the first to run out of lives stays in, and is on the county."),
    only_the_first=Phrase("Only the first to run out is on the county."),
    times=Phrase("Times on the county"),
    out_status=Term("a player's status", "Out"),
    out_in_round=Phrase("Out in round {number}"),
    gone_out=Plural("{players} is out.", "{players} are out."),
    cannot_pay=Phrase("A loss that cannot be paid puts a player out."),
)
SWIMMING = replace(
    ON_THE_COUNTY,
    words=Term("as in: Ann is …", "swimming"),
    status=Phrase("Swimming"),
    on_the_sheet=Term("in a narrow cell of the sheet", "swimming"),
    reached=Plural("{players} is swimming.", "{players} are swimming."),
    for_everyone=Phrase("With no lives left you are swimming."),
    for_the_first=Phrase("Only the first to run out of lives stays in, and is swimming."),
    only_the_first=Phrase("Only the first to run out is swimming."),
    out_status=Term("a player's status, where the county is swimming", "Out"),
    out_in_round=Term("where the county is swimming", "Out in round {number}"),
    cannot_pay=Term(
        "where the county is swimming", "A loss that cannot be paid puts a player out."
    ),
    gone_out=PluralTerm("where the county is swimming", "{players} is out.", "{players} are out."),
)


def county_words(usual: CountyWords, own: str) -> CountyWords:
    """Give the game's words for the county, or the table's own if it has any."""
    if not own:
        return usual
    return replace(
        usual,
        words=lambda: own,
        status=lambda: capitalised(own),
        on_the_sheet=lambda: own.split()[-1],
        reached=partial(Plural("{players} is {words}.", "{players} are {words}."), words=own),
        for_everyone=partial(Phrase("With no lives left you are {words}."), words=own),
        for_the_first=partial(
            Phrase("Only the first to run out of lives stays in, and is {words}."), words=own
        ),
        only_the_first=partial(Phrase("Only the first to run out is {words}."), words=own),
        times=partial(Phrase("Times {words}"), words=own),
    )
