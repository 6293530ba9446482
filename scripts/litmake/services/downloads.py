"""Documents. One that was got holds for every date; word that there is none, for `as_of`."""

import base64
from collections.abc import Callable
from typing import Any

from litmake.services.call import WEB, Call, Reply
from litmake.services.errors import RefusedError
from litmake.services.http import Http
from litmake.services.query import Download, Missing


def download(http: Http, name: str, ask: Callable[[], Download | Missing]) -> Download | Missing:
    def stored() -> dict[str, Any]:
        found = ask()
        if isinstance(found, Missing):
            return {"missing": found.reason}
        return {"url": found.url, "base64": base64.b64encode(found.data).decode()}

    answer = http.once(name, stored, timeless=lambda answer: "missing" not in answer)
    if "missing" in answer:
        return Missing(answer["missing"])
    return Download(answer["url"], base64.b64decode(answer["base64"]))


def fetch(http: Http, url: str, name: str) -> Download | Missing:
    """`name` stands for the URL in the store."""

    def read(reply: Reply) -> Download:
        if not reply.body:
            raise ValueError("the page is empty")
        return Download(reply.url, reply.body)

    def ask() -> Download | Missing:
        try:
            return http.send(Call(WEB, url), read)
        except RefusedError as error:
            return Missing(f"the page {error.reason}")

    return download(http, f"{WEB} {name}", ask)
