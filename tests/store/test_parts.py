"""Export, import, sync and deletion go over the parts, so nothing may be stored outside them."""

from sqlalchemy import func, select

from scorekeeper.store import models
from scorekeeper.store.database.connection import run
from scorekeeper.store.whole_tables import PARTS
from tests.pages import submit
from tests.syncing import copy_of, play
from tests.tournaments import Cup

# What every part shares, and what belongs to one server or phone and so never travels.
NO_PART = (
    models.Table, models.Item, models.Fact,
    models.Server, models.Attempt, models.Screen, models.Sync, models.Upload,
)  # fmt: skip
IN_PARTS = [model for part in PARTS for model in part.models]


def test_every_model_is_in_one_part():
    listed = sorted(model.__tablename__ for model in (*NO_PART, *IN_PARTS))
    assert listed == sorted(models.Base.metadata.tables)


def test_every_part_travels_in_a_file_and_goes_with_its_table(app, client, table):
    def rows():
        with app.app_context():
            counted = (*IN_PARTS, models.Item, models.Fact)
            return [run(select(func.count()).select_from(model)).scalar() for model in counted]

    play(table, "Bob")
    table.pay("Bob", "Ann", 5)
    Cup(table).draw()
    alone = rows()
    assert all(alone), "This table lacks one kind of stored thing."
    copy = copy_of(table)
    assert rows() == [2 * count for count in alone]
    submit(client, f"{copy.page}/delete", name="Fridays")
    assert rows() == alone
