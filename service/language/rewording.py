"""Messages as people read them: without a request's fields and indexes, and in a letter, to "you".

`make reference` puts each reworded message in the catalogues, so its English can be read there.
"""

import re
from collections.abc import Callable
from functools import cache
from gettext import NullTranslations

from solver.messages import N_

_PLAINER = {
    "If the deal was called off, send `void` as true.": N_("The deal may have been called off."),
    "The record accounts for {accounted} cards, and the shoe has at least {least}. If only the top "
    "of the stock is listed, send its whole size (stock_size).": N_(
        "The record accounts for {accounted} cards, and the shoe has at least {least}. It may list "
        "only the top of the stock."
    ),
    "The record's {nth} move is illegal, so it has no result.": N_(
        "A move in turn {turn} is against the rules, so the deal has no result."
    ),
    "The {nth} move, by {whom}, is a wrong show.": N_("{who} made a wrong show."),
    "{who} stands on {ruled} by the platform, and should on {right}.": N_(
        "{who} has {ruled} by the platform's count, instead of {right}."
    ),
}

# These stay as they are: advice for staff, a bare name, and sentences that no letter has.
_IS_NOT_FOR_A_PLAYER = re.compile(
    r"(Send|Get|Say) |[Tt]he player$|The loss of |By the platform's ruling "
    r"|It is the turn |\{player\} (with|started)"
).match
_PRONOUNS = (
    (r"^The remedy for \{whom\}", "The refund for you"),
    (r"(the|this) player's", "your"),
    (r"^The show by \{player\}", "Your show"),
    (r"\{who\}|^\{player\}|^The player\b(?!'|s)", "You"),
    (r"\{whom\}|\{player\}|\bthe player\b", "you"),
)
_VERB = (
    r"(is|was|has|goes|pays|wins|gains|loses|gets|owes|collects|stands|ends|holds|knocks|lays"
    r"|undercuts|does)\b"
)
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "goes": "go", "does": "do"}


def for_people(template: str) -> str:
    return _PLAINER.get(template, template)


@cache
def to_the_reader(template: str) -> str:
    """Return a message about one player as it is said to that player.

    >>> to_the_reader("{who} knocks, is undercut, and pays the difference, {sum}: {points}.")
    'You knock, are undercut, and pay the difference, {sum}: {points}.'
    >>> to_the_reader("The remedy for {whom} is {amount}.")
    'The refund for you is {amount}.'
    """
    text = for_people(template)
    if _IS_NOT_FOR_A_PLAYER(text) or not any(re.search(words, text) for words, _ in _PRONOUNS):
        return text
    for words, pronoun in _PRONOUNS:
        text = re.sub(words, pronoun, text)
    subject = (
        r"(?<!for )\b[Yy]ou|, and( so)?|, but|," if text.startswith("You") else r"(?<!for )\byou"
    )

    def conjugated(found: re.Match[str]) -> str:
        verb = found.groups()[-1]
        return f"{found[1]} {_IRREGULAR.get(verb, verb.removesuffix('s'))}"

    return re.sub(f"({subject}) {_VERB}", conjugated, text)


class Reworded(NullTranslations):
    """An operator's catalogue may have a message only as first worded, and then that stands."""

    def __init__(self, translations: NullTranslations, reword: Callable[[str], str]) -> None:
        super().__init__()
        self.add_fallback(translations)
        self._reword = reword

    def gettext(self, message: str) -> str:
        reworded = self._reword(message)
        new, old = super().gettext(reworded), super().gettext(message)
        return new if new != reworded or old == message else old

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        reworded = self._reword(msgid1), self._reword(msgid2)
        new, old = super().ngettext(*reworded, n), super().ngettext(msgid1, msgid2, n)
        return new if new not in reworded or old in (msgid1, msgid2) else old
