"""Making a table without a game."""


def screens(send, names):
    return {"empty table": "/new"}
