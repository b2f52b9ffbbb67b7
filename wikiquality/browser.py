"""The address at which Neo4j Browser opens with a query filled in."""

import json
from dataclasses import dataclass
from urllib.parse import quote, urlencode, urlsplit

from wikiquality.cypher.queries import ready_made
from wikiquality.store import Store

_USUAL_PORT = 7474


@dataclass(frozen=True)
class BrowserLink:
    url: str  # holds no password, as it ends up in the web browser's history
    login: str  # how to log in, in words


def browser_link(store: Store, title: str) -> BrowserLink:
    address = store.address()
    bolt = urlsplit(address.uri)
    # Browser takes no parameters from an address. JSON's strings are Cypher's too.
    literal = json.dumps(title, ensure_ascii=False).replace("\\\\", "\\u005c\\u005c")
    cypher = ready_made()["ego-network"].replace("$title", literal)
    fields = {
        "dbms": f"{bolt.scheme}://{quote(address.username)}@{bolt.netloc}",
        "cmd": "edit",
        "arg": cypher,
    }
    page = address.browser or f"http://{bolt.hostname}:{_USUAL_PORT}/browser/"
    password = "your NEO4J_PASSWORD" if store.outside else f"the password in {store.server.password_file}"
    return BrowserLink(
        f"{page}?{urlencode(fields, quote_via=quote)}", f"Log in as {address.username}, with {password}"
    )
