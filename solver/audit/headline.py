"""An audit for support staff: one sentence with the answer, and then only what that leaves out."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from solver.audit.audit import AuditResult, follows_from_others
from solver.audit.diagnosis import misjudged_show
from solver.audit.explanation import explain_finding, no_rule_explains, what_the_winner_collects
from solver.audit.findings import MONEY_FIELDS, DealRuling, Finding, JudgedHand
from solver.audit.records import fails_its_seeds
from solver.audit.sums import WHY_UNKNOWN, Debt, Remedy, WhyUnpriced, explain_remedies
from solver.deal import InAnyGame
from solver.games import game_of
from solver.matches.match import PUT_OUT_WRONGLY
from solver.messages import N_, Clause, Listed, Message, Nth, Paragraph, Who, Whom
from solver.play.record import Replay
from solver.rules.setting import Subject

_ORDER = ("winner", "points", "eliminated", "valid", "deadwood", "totals", "net")


class Gap(NamedTuple):
    """Something that the audit could not test or price."""

    code: str
    player: str | None
    message: Message


class Brief(NamedTuple):
    headline: Message  # What went wrong, to whom, and for how much.
    others: list[Message]  # The other players' sums.
    gaps: list[Gap]
    working: list[Message]


class _Wrong(NamedTuple):
    """A mistake, with the sum that follows from it, if one is known to."""

    message: Message
    sum: Debt | Remedy | None = None


def brief_of(audit: AuditResult) -> Brief:
    """A mistake and a sum are joined only if one causes the other. A ruling may have several."""
    currency, sums = audit.case.currency, audit.sums
    mistakes = list(_mistakes(audit))
    wrongs = [*(each for each in mistakes if each.sum), *_causes_of_sums(audit), *mistakes]
    refunds = (each for each in wrongs if each.sum and _size(each.sum) > 0)
    wrong = next(chain(refunds, wrongs), None) or _Wrong(_why_there_is_no_result(audit))
    others = [_debt(each, audit) for each in sums.owed if each is not wrong.sum]
    if mistakes and wrong not in mistakes and isinstance(wrong.sum, Debt):
        others.insert(0, mistakes[0].message)
    if audit.differences and audit.case.deal and audit.case.deal.results[0].basis is InAnyGame.VOID:
        others.insert(0, Message("The deal was called off."))
    if remedies := [each for each in sums.remedies if each is not wrong.sum]:
        each = (f"{Whom(each.player)} {currency.figure(each.amount)}" for each in remedies)
        others.append(Message("Remedies for the others, if granted: {list}.", list=Listed(each)))
    working = [line for line in _working(audit) if line not in (wrong.message, *others)]
    return Brief(_with_its_sum(wrong, audit), others, list(_gaps(audit)), working)


def _size(entry: Debt | Remedy) -> int:
    return entry.owed if isinstance(entry, Debt) else entry.amount


def _mistakes(audit: AuditResult) -> Iterator[_Wrong]:
    """Yield what was ruled wrongly, with any verdict first, since other figures follow from it."""
    debts, currency = {each.player: each for each in audit.sums.owed}, audit.case.currency

    def debt_of(player: str | None, *, is_a_refund: bool) -> Debt | None:
        return debt if (debt := debts.get(player)) and (debt.owed > 0) == is_a_refund else None

    if show := misjudged_show(audit):
        yield _Wrong(_misjudged(show), debt_of(show.player, is_a_refund=show.verdict.valid))
    figures = (each for each in audit.differences if each.claim.field in _ORDER)
    for each in sorted(figures, key=lambda it: (it.claim.event or 0, _ORDER.index(it.claim.field))):
        (field, player, event), ruled, correct = each
        debt = None
        if each.is_known and event is None and field == "winner":
            debt = debt_of(correct, is_a_refund=True)
        elif each.is_known and event is None and field in ("points", "net"):
            debt = debts.get(player)
            debt = debt if debt and debt.ruled * correct == debt.correct * ruled else None
        yield _Wrong(each.explain(currency), debt)
    if not debts:
        for each in audit.differences:
            if each.claim.field in MONEY_FIELDS:
                debt = Debt(each.claim.player, each.ruled, each.correct)
                yield _Wrong(
                    debt.what_was_moved(currency) if each.is_known else each.explain(currency)
                )


def _causes_of_sums(audit: AuditResult) -> Iterator[_Wrong]:
    """Yield each sum, the largest first, with a cause that holds whatever else went wrong."""
    for debt in sorted(audit.sums.owed, key=_size, reverse=True):
        yield _Wrong(debt.what_was_moved(audit.case.currency), debt)
    if not audit.sums.remedies:
        return
    standings = [line for line in audit.readings.account if "was_put_out" in line.figures]
    standings.sort(key=lambda line: not line.figures["was_put_out"])
    cause = _how_play_went_wrong(standings[0], audit) if standings else _other_cause(audit)
    for remedy in sorted(
        audit.sums.remedies, key=lambda each: (each.player not in cause.players, -each.amount)
    ):
        yield _Wrong(cause, remedy)


def _how_play_went_wrong(standing: Message, audit: AuditResult) -> Message:
    """Name the wrong charge that put a player out, if there is just one."""
    charges = [each for each in audit.differences if each.claim.field == "points"]
    own = [each for each in charges if each.claim.player in standing.players]
    is_the_cause = [Nth(each.claim.event or 0) for each in own] == [standing.figures["event"]]
    if is_the_cause and standing.figures["was_put_out"]:
        wrong = Clause(own[0].explain(audit.case.currency))
        return Message("{wrong}, which put that player out of the game.", wrong=wrong)
    return standing


def _other_cause(audit: AuditResult) -> Message:
    """Return why nobody can know how play should have ended, if no score is the reason."""
    if show := misjudged_show(audit):
        return _misjudged(show)
    put_out = (each for each in audit.differences if each.claim.field == "eliminated")
    if first := next(put_out, None):
        return first.explain(audit.case.currency)
    return _why_there_is_no_result(audit)


def _misjudged(show: JudgedHand) -> Message:
    is_a_knock = game_of(show.verdict.table.rules).declares == "knock"
    if is_a_knock and show.verdict.valid:
        template = N_("The platform refused the knock of {whom}, though it is within the limit.")
    elif is_a_knock:
        template = N_("The platform allowed the knock of {whom}, though it is above the limit.")
    elif show.verdict.valid:
        template = N_("The platform did not let the hand of {whom} win, though it is valid.")
    else:
        template = N_("The platform let the hand of {whom} win, though it is not valid.")
    return Message(template, whom=Whom(show.player))


def _why_there_is_no_result(audit: AuditResult) -> Message:
    breach, judged = audit.case.breach, audit.case.judged
    if audit.finding is Finding.UPHELD and {claim.field for claim in audit.claims} == {"winner"}:
        return Message("The platform named the right winner. No points or money were given.")
    if audit.readings.may_be_right:
        return explain_finding(audit)
    if breach and breach.message.code == PUT_OUT_WRONGLY:
        return breach.message
    if isinstance(judged, Replay) and fails_its_seeds(judged):
        return Message("The deal fails the check of its seeds.")
    if breach and audit.subject is Subject.GAME:
        return Message("The game's {nth} event is against the rules.", nth=Nth(breach.place))
    if breach and isinstance(judged, Replay):
        return Message("The record has an illegal move in turn {turn}.", turn=len(judged.turns) + 1)
    ruling = DealRuling.among(audit.claims)
    for hand in audit.case.hands:
        if hand.player and not hand.verdict.valid and ruling.gives_the_win_to(hand.player):
            return _misjudged(hand)
    return explain_finding(audit)


def _with_its_sum(wrong: _Wrong, audit: AuditResult) -> Message:
    entry, clause = wrong.sum, Clause(wrong.message)
    whys = {each.why for each in audit.sums.unpriced} - {WhyUnpriced.POINTS_HAVE_NO_PRICE}
    if entry is None and whys and audit.differences:
        return Message("{wrong}, and the sum is not known.", wrong=clause)
    if entry is None:
        return wrong.message
    if isinstance(entry, Remedy):
        template = N_("{wrong}, so the remedy for {whom} is {amount}, if the operator grants it.")
    elif WhyUnpriced.WINNINGS_UNKNOWN in whys and entry.owed > 0:
        template = N_("{wrong}, so {whom} is owed at least {amount}.")
    elif WhyUnpriced.WINNINGS_UNKNOWN in whys:
        template = N_("{wrong}, so {whom} owes at least {amount}.")
    elif entry.owed > 0:
        template = N_("{wrong}, so {whom} is owed {amount}.")
    else:
        template = N_("{wrong}, so {whom} owes {amount}.")
    amount = audit.case.currency.figure(abs(_size(entry)))
    return Message(template, wrong=clause, whom=Whom(entry.player), amount=amount)


def _debt(debt: Debt, audit: AuditResult) -> Message:
    currency = audit.case.currency
    template = N_("{who} is owed {amount}.") if debt.owed > 0 else N_("{who} owes {amount}.")
    owed = Message(template, who=Who(debt.player), amount=currency.figure(abs(debt.owed)))
    is_the_winners = follows_from_others(debt.player, audit)
    why = list(what_the_winner_collects(debt.player, audit)) if is_the_winners else []
    return Paragraph(owed, *why or [debt.what_was_moved(currency)])


def _gaps(audit: AuditResult) -> Iterator[Gap]:
    unpriced = audit.sums.unpriced
    for fact in {(each.player, each.field): each for each in audit.missing}.values():
        if not any(each.why is WHY_UNKNOWN[fact.field] for each in unpriced) or fact.player:
            whose = [f"{Who(fact.player)}:"] if fact.player else []
            said = Paragraph(*whose, fact.why_untested(fact.player))
            yield Gap(WHY_UNKNOWN[fact.field], fact.player or None, said)
    for each in unpriced:
        yield Gap(each.why, each.player, each.explain(audit.case.currency))
    if audit.case.needs_whole_deal and not unpriced:
        why = WhyUnpriced.NEEDS_WHOLE_DEAL
        yield Gap(
            why, None, Message("The ruling cannot be fully tested, because {why}.", why=why.reason)
        )


def _working(audit: AuditResult) -> Iterator[Message]:
    currency = audit.case.currency
    yield from audit.known(audit.readings.account)
    yield from (each.explain(currency) for each in audit.differences if each.owed is None)
    yield from explain_remedies(audit.sums.remedies, currency)
    yield from (change.explain() for change in audit.would_hold)
    yield from no_rule_explains(audit)
