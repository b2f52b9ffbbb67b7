"""From an address to a client that may read the wiki."""

import html
import os
import re
from collections.abc import Iterator

from httpx import URL

from wikiquality.core.errors import FetchError
from wikiquality.loader.api.address import api_candidates, why_password_is_unsafe
from wikiquality.loader.api.client import COMMON_PARAMETERS, ApiError, Client, NotAnApiError, read_answer
from wikiquality.loader.api.siteinfo import SITEINFO_QUERY, SiteInfo

USERNAME_VARIABLE = "WIKIQUALITY_BOT_USERNAME"
PASSWORD_VARIABLE = "WIKIQUALITY_BOT_PASSWORD"
# Every page of a wiki names its API in this link.
_API_LINK = re.compile(r'<link rel="EditURI"[^<>]* href="((?:https?:)?//[^"?]+/api\.php)')


def connect(client: Client) -> SiteInfo:
    """Point the client at the API of the wiki whose address it has, and log in if the wiki is private."""
    given = client.url
    refusal = ""
    for candidate in _candidates(client, given):
        request = client.http.build_request("GET", candidate, params={**COMMON_PARAMETERS, **SITEINFO_QUERY})
        response = client.send(request, first_contact=True)
        client.url = response.url.copy_with(query=None)
        try:
            answer = read_answer(response)
        except NotAnApiError:
            if response.status_code in (401, 403):
                refusal = f" The server refused access (HTTP {response.status_code}); it may want --contact."
            continue
        except ApiError as error:
            if error.code != "readapidenied":
                raise
            # Only now, so that a password left in the environment never goes to a public wiki.
            _log_in(client, given)
            answer = client.call(SITEINFO_QUERY)
        if "general" in answer.get("query", {}):
            return SiteInfo(answer["query"])
    raise FetchError(
        f"Found no MediaWiki API at {given}.{refusal} Give the address of api.php, "
        "which the wiki's Special:Version page shows."
    )


def _candidates(client: Client, given: URL) -> Iterator[URL]:
    yield from api_candidates(given)
    # Only the start, in case the address is that of a dump file.
    request = client.http.build_request("GET", given, headers={"Range": "bytes=0-262143"})
    page = client.send(request, first_contact=True)
    if link := _API_LINK.search(page.text):
        yield page.url.join(html.unescape(link[1]))


def _log_in(client: Client, given: URL) -> None:
    name, password = os.environ.get(USERNAME_VARIABLE), os.environ.get(PASSWORD_VARIABLE)
    if not (name and password):
        raise FetchError(
            f"{given.host} is a private wiki. Create a login on its Special:BotPasswords page, "
            f"and set {USERNAME_VARIABLE} and {PASSWORD_VARIABLE}."
        )
    if danger := why_password_is_unsafe(given, client.url):
        raise FetchError(f"The bot password was not sent: {danger}.")
    token = client.call({"meta": "tokens", "type": "login"})["query"]["tokens"]["logintoken"]
    login = {"action": "login", "lgname": name, "lgpassword": password, "lgtoken": token}
    outcome = client.call(login, post=True)["login"]
    if outcome["result"] != "Success":
        raise FetchError(
            f"{given.host} refused the login: {outcome.get('reason', outcome['result'])} "
            f"Check {USERNAME_VARIABLE}, which looks like Name@label, and {PASSWORD_VARIABLE}."
        )
