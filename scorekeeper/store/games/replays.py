"""The latest replay of each game that is being played or watched, so that a write adds one step.

Nothing here is ever invalidated. A replay is used only if its writes, with any made since, have
the fingerprint that the game's row has now: see `writes.caught_up`.
"""

import threading

from msgspec import Struct

from scorekeeper.engine.game.history import History
from scorekeeper.engine.game.replay import Game
from scorekeeper.store.games.writes import Writes

# A table's id, and the game's.
Key = tuple[int, str]
# Room for the longest game that can be played, or for hundreds of ordinary ones.
_MOST_BYTES = 24_000_000


class Replay(Struct, frozen=True):
    writes: Writes
    history: History
    game: Game

    @property
    def size(self) -> int:
        """Its bytes in memory, by a generous estimate."""
        state = self.game.state
        each_step = 400 + 250 * len(state.score) + 8 * len(state.departures)
        return 4000 + 8 * self.writes.size + each_step * len(self.game.steps)


class Replays:
    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        # Longest unused first.
        self._replays: dict[Key, Replay] = {}
        self._lock = threading.Lock()

    def find(self, key: Key) -> Replay | None:
        with self._lock:
            return self._replays.get(key)

    def put(self, key: Key, replay: Replay) -> None:
        with self._lock:
            if older := self._replays.pop(key, None):
                self._room += older.size
            self._replays[key] = replay
            self._room -= replay.size
            while self._room < 0 and len(self._replays) > 1:
                self._room += self._replays.pop(next(iter(self._replays))).size


replays = Replays(_MOST_BYTES)
