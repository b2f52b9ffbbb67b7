"""The rating that a page's templates give."""

from collections import Counter

from wikiquality.loader.ratings.rules import OFF_SCALE, RatingRules
from wikiquality.loader.site import ARTICLE, TALK, Site
from wikiquality.loader.wikitext import (
    find_templates,
    fold,
    strip_ignored,
    template_name,
    template_parameters,
)


def read_rating(text: str, namespace: int, site: Site, rules: RatingRules) -> str | None:
    """The class that an article or a Talk page gives, OFF_SCALE, or None if it gives none."""
    if namespace not in (ARTICLE, TALK):
        return None
    bodies = [span.body for span in find_templates(strip_ignored(text))]
    if namespace == TALK:
        return _talk_rating(bodies, site, rules)
    names = {template_name(body, site) for body in bodies}
    if any(map(rules.disambiguation.match, names)):
        return OFF_SCALE
    return _highest([rules.awards.get(name) for name in names], rules)


def _talk_rating(bodies: list[str], site: Site, rules: RatingRules) -> str | None:
    """A current review status wins over a lower class, then the shell, then the commonest banner class."""
    statuses: list[str | None] = []
    shells: list[str] = []
    banners: list[str] = []
    for body in bodies:
        name, parameters = template_name(body, site), template_parameters(body)
        if rules.status_templates.match(name):
            statuses += [rules.statuses.get(fold(parameters.get(key, ""))) for key in rules.status_parameters]
        elif rating := _class_in(parameters, rules):
            if rules.shells.match(name):
                shells.append(rating)
            elif rules.banners.match(name):
                banners.append(rating)
    votes = Counter(shells or banners)
    most = max(votes.values(), default=0)
    return _highest([*statuses, *(rating for rating in votes if votes[rating] == most)], rules)


def _class_in(parameters: dict[str, str], rules: RatingRules) -> str | None:
    ratings = (rules.class_named(parameters[key]) for key in rules.class_parameters if key in parameters)
    return next(filter(None, ratings), None)


def _highest(ratings: list[str | None], rules: RatingRules) -> str | None:
    return max(filter(None, ratings), key=(OFF_SCALE, *rules.scale.classes).index, default=None)
