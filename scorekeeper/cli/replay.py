"""`scorekeeper replay`."""

import json
import unicodedata
from collections.abc import Iterator

import click

from scorekeeper.cli import options
from scorekeeper.ledger.amounts import plain_amount
from scorekeeper.phrases import counted
from scorekeeper.refusal import Refusal
from scorekeeper.rules.game_file import MOST_BYTES, load_game_file, write_state
from scorekeeper.rules.narration import Narrator
from scorekeeper.rules.payout import payouts
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.replay import Game


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@options.as_json
def replay(files: tuple[str, ...], as_json: bool) -> int:
    """Replay game files and print each score sheet. Needs no database."""
    failed = False
    for file in files:
        try:
            game = load_game_file(_read(file)).replayed()
        except Refusal as refusal:
            failed = True
            place = {"entry": refusal.entry} if refusal.entry else {}
            problem = (
                json.dumps({"error": str(refusal)} | place) if as_json else f"{file}: {refusal}"
            )
            click.echo(problem, err=not as_json)
        else:
            if len(files) > 1 and not as_json:
                click.echo(f"== {file}")
            click.echo(json.dumps(write_state(game)) if as_json else "\n".join(_sheet(game)))
    return int(failed)


def _read(file: str) -> bytes:
    try:
        with click.open_file(file, "rb") as stream:
            raw: bytes = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"The file cannot be opened: {error.strerror}.") from None
    return raw


def _sheet(game: Game) -> Iterator[str]:
    state, preset = game.state, PRESETS[game.setup.game]
    narrator = Narrator(game.rules, preset.county_word, plain_amount)
    widths = {name: max(_width(name), 5) for name in state.score}

    def row(first: object, cells: dict[str, object], last: str = "") -> str:
        texts = {name: str(cells.get(name, "")) for name in widths}
        padded = (" " * (widths[name] - _width(text)) + text for name, text in texts.items())
        return f"{first!s:<6}{'  '.join(padded)}  {last}".rstrip()

    yield f"{preset.name}, {counted(state.rounds, 'round')}"
    yield row("", {name: name for name in widths})
    yield row("Start", dict(game.state_before(1).score))
    for step in game.steps:
        told = narrator.tell(step)
        sentence = f"{told.text} ({told.rule})" if told.rule else told.text
        yield row(step.after.rounds if step.outcome else "", dict(step.after.score), sentence)
    if not state.finished:
        yield f"Unfinished: {state.dealer} deals next."
        return
    paid = payouts(state, game.rules)
    if any(payout.net for payout in paid.values()):
        yield row("Net", {name: plain_amount(payout.net) for name, payout in paid.items()})


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )
