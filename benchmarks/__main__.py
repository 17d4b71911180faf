"""`make bench`, or `make bench ARGS="rounds crowd"` for some. Fails if a target is missed."""

import sys

from benchmarks.crowd import crowd
from benchmarks.harness import running, scratch_folder, serving
from benchmarks.i_hate_money import ihatemoney
from benchmarks.importing import importing
from benchmarks.knocking import knocking
from benchmarks.phone import phone
from benchmarks.replies import history, rounds
from benchmarks.seasons import spreadsheets, standings
from benchmarks.sums import sums
from benchmarks.syncing import syncing
from benchmarks.tournaments import tournaments
from benchmarks.weight import weight

_IN_ORDER = (
    rounds, history, standings, tournaments, importing, spreadsheets, syncing, crowd, ihatemoney,
    weight, sums, knocking, phone,
)  # fmt: skip
BENCHMARKS = {one.__name__: one for one in _IN_ORDER}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}: choose from {', '.join(BENCHMARKS)}.")
    missed = 0
    with (
        scratch_folder() as folder,
        running("benchmarks.baseline", f"{folder}/baseline") as baseline,
        serving(f"{folder}/ours") as server,
    ):
        for name in names or BENCHMARKS:
            for work, measured, limit, unit, detail in BENCHMARKS[name](server, baseline):
                missed += measured > limit
                verdict = "MISSED" if measured > limit else "ok"
                figure, target = f"{measured:.3g}{unit}", f"at most {limit:g}{unit}"
                print(f"{work:<52}{figure:>9}  {target:<16}{verdict:<8}{detail}", flush=True)
    return int(missed > 0)


sys.exit(main(sys.argv[1:]))
