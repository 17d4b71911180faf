"""A phone's bad connection, and what got through it."""

import itertools

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Connection:
    """Decides what becomes of each post: "lost", "reply lost" or "fine". Pages still load."""

    def __init__(self, phone, server, fate="fine"):
        self.server, self.fates = server, itertools.repeat(fate)
        self.phone = phone
        phone.context.route("**/t/**", self._carry)

    def _carry(self, route):
        request = route.request
        fate = next(self.fates) if request.method == "POST" else "fine"
        if fate == "fine":
            return route.continue_()
        if fate == "reply lost":
            self.server.send(
                "POST", request.url[request.url.index("/t/") :], request.post_data, FORM
            )
        return route.abort()

    def mend(self):
        self.fates = itertools.repeat("fine")
        retry(self.phone)


def retry(phone):
    phone.page.evaluate("dispatchEvent(new Event('online'))")


def paid(table):
    standing = [one for one in table.export()["payments"] if not one.get("undone")]
    return [(one["from"], one["to"], one["amount"]) for one in standing]
