"""The last stage before the graph: what needs all pages at once, such as redirects and signatures."""

from wikiquality.loader.editors import ANONYMOUS, BOT_NAME, HUMAN_NAME, UNREGISTERED
from wikiquality.loader.ratings.rules import OFF_SCALE
from wikiquality.loader.staging.database import Staged


def resolve(staged: Staged) -> None:
    """Make the temporary tables from which the graph is written."""
    staged.script("articles", talk_subpages=list(staged.state.rules.talk_subpages), off_scale=OFF_SCALE)
    staged.script(
        "messages",
        anonymous=ANONYMOUS,
        unregistered=UNREGISTERED,
        bot_name=BOT_NAME,
        human_name=HUMAN_NAME,
        derived=staged.state.derived,
    )
