"""What a live wiki says about itself."""

import re
from typing import NamedTuple

from wikiquality.loader.api.client import Json, Parameters
from wikiquality.loader.site import ARTICLE, Site

SITEINFO_QUERY: Parameters = {
    "meta": "siteinfo",
    "siprop": "general|namespaces|namespacealiases|extensions|statistics",
}
# The API's wiki id is the database name, then any schema and table prefix. Exports have the name alone.
_AFTER_DATABASE_NAME = re.compile(r"-[^-]+-$|-[^-]*_$")


class Namespace(NamedTuple):
    key: int
    case: str
    name: str


class SiteInfo:
    def __init__(self, query: Json) -> None:
        general = query["general"]
        self.generator: str = general["generator"]
        self.case: str = general["case"]
        self.page_count: int = query.get("statistics", {}).get("pages", 0)
        self.extensions = {extension.get("name") for extension in query.get("extensions", [])}
        real = {ns["id"]: Namespace(ns["id"], ns["case"], ns["name"]) for ns in query["namespaces"].values()}
        aliases = [
            real[alias["id"]]._replace(name=alias["alias"])
            for alias in query.get("namespacealiases", [])
            if alias["id"] in real
        ]
        self._real = real
        self.namespaces = [*real.values(), *aliases]
        self.site = Site(
            name=general["sitename"],
            dbname=_AFTER_DATABASE_NAME.sub("", general["wikiid"]),
            base=general["base"],
            language=general["lang"],
            namespaces={namespace.name: namespace.key for namespace in self.namespaces if namespace.name},
            case_sensitive=tuple(key for key, case, _ in real.values() if case != "first-letter"),
        )

    def normal(self, title: str) -> str:
        return self.title(*self.site.split(title))

    def title(self, namespace: int, name: str) -> str:
        """The title as an export spells it. The API's own prefixes vary with a user's gender."""
        return name if namespace == ARTICLE else f"{self._real[namespace].name}:{name}"
