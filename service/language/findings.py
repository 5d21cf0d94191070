"""An audit from its finding to its sums: the explanation for staff, and a player's own."""

from collections.abc import Iterator

from service.language import sums
from service.language.catalogue import N_, _, money, ordinal, paragraph, points, whom
from service.language.sentences import explain
from service.language.settings import say_other_rule
from solver.audit.audit import (
    AuditResult,
    Cause,
    causes,
    concerns,
    follows_from_others,
    points_short,
)
from solver.audit.findings import MONEY_FIELDS, Difference, Finding
from solver.audit.statement import Statement

_FINDINGS = {
    Finding.UPHELD: N_("The platform's ruling is right."),
    Finding.OVERTURNED: N_("The platform's ruling is wrong under the rules in force."),
    Finding.UNDECIDABLE: N_("The platform's ruling cannot be tested against this record."),
}
# By the field that is wrong: on its own, and at an event of a game.
_DIFFERENCES = {
    "points": (
        N_("The platform charged {whom} {ruled} instead of {correct}."),
        N_("At the {nth} event, the platform charged {whom} {ruled} instead of {correct}."),
    ),
    "winner": (
        N_("The platform named {ruled} the winner, but {correct} won."),
        N_("At the {nth} event, the platform named {ruled} the winner, but {correct} won."),
    ),
    "nobody": (
        N_("The platform named {ruled} the winner, but the deal had none."),
        N_("At the {nth} event, the platform named {ruled} the winner, but the deal had none."),
    ),
}


def explanation(audit: AuditResult) -> Iterator[str]:
    """Yield the finding, then how the right answer is reached, what differs, and the sums."""
    case, currency = audit.case, audit.case.currency
    to_send = case.to_send if audit.finding is Finding.UNDECIDABLE else ()
    if audit.missing and audit.readings.may_be_right:
        yield _("The platform's ruling may be right, but a fact that would decide it is missing.")
    elif to_send:
        yield _("The platform's charge cannot be tested against this hand alone.")
    else:
        yield _(_FINDINGS[audit.finding])
    yield from explain(audit.known(audit.readings.account))
    if case.breach:  # The seeds may be what is wrong. Otherwise they can wait until after the sums.
        yield from explain(case.fairness)
    yield from map(sums.what_to_send, to_send)
    yield from dict.fromkeys(map(sums.what_would_decide, audit.missing))
    for difference in audit.differences:
        if difference.claim.field not in MONEY_FIELDS or not difference.is_known:
            yield _difference(difference, audit)
    for debt in audit.sums.owed:
        if follows_from_others(debt.player, audit):
            yield from _as_the_winner(debt.player, points_short(debt.player, audit))
        yield sums.say_debt(debt, currency)
    yield from (sums.detail_of(each, currency) for each in audit.sums.unpriced)
    yield from sums.say_remedies(audit.sums.remedies, currency)
    yield from map(say_other_rule, audit.would_hold)
    if audit.differences and not {Cause.MISJUDGED, Cause.MISCOUNTED}.isdisjoint(causes(audit)):
        yield _(
            "No single change of a common house rule explains the ruling. That leaves several "
            "changes together, an unusual rule, or a mistake."
        )
    if not case.breach:
        yield from explain(case.fairness)


def _difference(difference: Difference, audit: AuditResult) -> str:
    (field, player, event), ruled, correct = difference
    if field == "valid" and ruled:
        return _("The platform ruled the hand valid, but it is not.")
    if field == "valid":
        return _("The platform ruled the hand invalid, but it is valid.")
    if not difference.is_known:
        return _wrong_either_way(difference, audit)
    if field == "net":
        return _(
            "The platform put the net for {whom} at {ruled} instead of {correct}.",
            whom=whom(player),
            ruled=points(ruled),
            correct=correct,
        )
    alone, at_an_event = _DIFFERENCES["nobody" if correct is None else field]
    message, nth = (alone, "") if event is None else (at_an_event, ordinal(event))
    if field == "winner":
        return _(message, nth=nth, ruled=whom(ruled), correct=whom(correct))
    return _(message, nth=nth, whom=whom(player), ruled=points(ruled), correct=correct)


def _wrong_either_way(difference: Difference, audit: AuditResult) -> str:
    (field, player, _event), ruled, _bounds = difference
    if field == "winner":
        return _("The platform named the wrong winner.")
    if field == "points":
        message = N_("The platform charged {whom} {points}, which is wrong either way.")
        return _(message, whom=whom(player), points=points(ruled))
    figure = points(ruled) if field == "net" else money(audit.case.currency.amount(ruled))
    message = N_("The platform's figure of {figure} for {whom} is wrong either way.")
    return _(message, whom=whom(player), figure=figure)


def _as_the_winner(player: str | None, short: int | None) -> Iterator[str]:
    if short and short < 0:
        message = N_(
            "The others were charged {points} too many, and {whom} collects what they pay."
        )
        yield _(message, points=points(-short), whom=whom(player))
    elif short:
        message = N_("The others were charged {points} too few, and {whom} collects what they pay.")
        yield _(message, points=points(short), whom=whom(player))


def wrong_on_others(player: str | None, audit: AuditResult, *, to_the_player: bool = False) -> str:
    """Why a player has a sum, though the ruling has that player's own points right."""
    return paragraph(
        _("The platform's ruling on another player is wrong."),
        *_as_the_winner(None if to_the_player else player, points_short(player, audit)),
    )


def wrongs_for_player(statement: Statement, audit: AuditResult) -> Iterator[str]:
    """Yield what the platform got wrong for this player, and what has no price."""
    for difference in statement.differences:
        claim = difference.claim
        if claim.field != "winner":
            yield _difference(difference._replace(claim=claim._replace(player=None)), audit)
        elif claim.event is None:  # Who it named, or should have, is another player.
            yield _("The platform named the wrong winner.")
        else:
            nth = ordinal(claim.event)
            yield _("The platform named the wrong winner at the game's {nth} event.", nth=nth)
    if not statement.differences:
        yield from explain(statement.wrong_standing, reader=statement.player)
    if statement.sums.owed and follows_from_others(statement.player, audit):
        yield wrong_on_others(statement.player, audit, to_the_player=True)
    elif statement.sums.owed and not statement.differences:
        yield _("The platform paid or took another amount than the rules give.")
    for each in statement.sums.unpriced:
        yield sums.say_unpriced(each._replace(player=None), audit.case.currency)
    yield from dict.fromkeys(sums.why_untested(f, statement.player) for f in statement.missing)


def account_for_player(statement: Statement, audit: AuditResult) -> Iterator[str]:
    """Yield how this player's points and money come about."""
    currency = audit.case.currency
    yield from explain(statement.account, reader=statement.player)
    yield from (sums.say_debt(each._replace(player=None), currency) for each in statement.sums.owed)
    yield from sums.say_remedies(statement.sums.remedies, currency)


def reasons_for(player: str | None, audit: AuditResult) -> Iterator[str]:
    """Yield what the platform got wrong about one player, apart from money."""
    for difference in audit.differences:
        if concerns(difference, player):
            yield _difference(difference, audit)
