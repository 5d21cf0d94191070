"""An audit for support staff: one sentence with the answer, and then only what that leaves out."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.audit.audit import AuditResult, follows_from_others
from solver.audit.diagnosis import misjudged_show
from solver.audit.explanation import explain_finding, no_rule_explains, what_the_winner_collects
from solver.audit.findings import DealRuling, Finding, JudgedHand
from solver.audit.records import fails_its_seeds
from solver.audit.sums import WHY_UNKNOWN, Debt, Remedy, WhyUnpriced, explain_remedies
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


def brief_of(audit: AuditResult) -> Brief:
    currency, sums = audit.case.currency, audit.sums
    wrong, player = _first_wrong(audit)
    entries: list[Debt | Remedy] = [*sums.owed, *sums.remedies]
    named = min(entries, key=lambda each: (each.player != player, -_size(each)), default=None)
    others = [_debt(each, audit) for each in sums.owed if each is not named]
    if remedies := [each for each in sums.remedies if each is not named]:
        each = (f"{Whom(each.player)} {currency.figure(each.amount)}" for each in remedies)
        others.append(Message("Remedies for the others, if granted: {list}.", list=Listed(each)))
    headline = _with_its_sum(_and_who_was_put_out(wrong, player, audit), named, audit)
    return Brief(headline, others, list(_gaps(audit)), list(_working(audit, but=wrong)))


def _size(entry: Debt | Remedy) -> int:
    return entry.owed if isinstance(entry, Debt) else entry.amount


def _first_wrong(audit: AuditResult) -> tuple[Message, str | None]:
    """Return the mistake that the others follow from, and the player whom it is about."""
    case = audit.case
    if show := misjudged_show(audit):
        return _misjudged(show), show.player
    wronged = [
        each.player for each in audit.sums.entries if not isinstance(each, Debt) or each.owed > 0
    ]
    if figures := [each for each in audit.differences if each.claim.field in _ORDER]:
        first = min(
            figures,
            key=lambda each: (
                each.claim.event or 0,
                _ORDER.index(each.claim.field),
                each.claim.player not in wronged,
            ),
        )
        is_of_a_winner = first.claim.field == "winner" and first.is_known
        return first.explain(case.currency), first.correct if is_of_a_winner else first.claim.player
    if audit.differences and audit.sums.owed:
        debt = max(audit.sums.owed, key=_size)
        return debt.what_was_moved(case.currency), debt.player
    if audit.differences:
        return _wrong_money(audit), audit.differences[0].claim.player
    return _why_there_is_no_result(audit)


def _and_who_was_put_out(wrong: Message, player: str | None, audit: AuditResult) -> Message:
    put_out = (line for line in audit.readings.account if line.figures.get("was_put_out"))
    is_scored_wrongly = any(each.claim.event is not None for each in audit.differences)
    if is_scored_wrongly and any(player in line.players for line in put_out):
        return Message("{wrong}, which put that player out of the game.", wrong=Clause(wrong))
    return wrong


def _wrong_money(audit: AuditResult) -> Message:
    (_, player, _), ruled, correct = first = audit.differences[0]
    if first.is_known:
        return Debt(player, ruled, correct).what_was_moved(audit.case.currency)
    return first.explain(audit.case.currency)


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


def _why_there_is_no_result(audit: AuditResult) -> tuple[Message, str | None]:
    breach = audit.case.breach
    if audit.finding is Finding.UPHELD and {claim.field for claim in audit.claims} == {"winner"}:
        return Message("The platform named the right winner. No points or money were given."), None
    if audit.readings.may_be_right:
        return explain_finding(audit), None
    if breach and breach.message.code == PUT_OUT_WRONGLY:
        return breach.message, min(breach.message.players, default=None)
    if isinstance(audit.case.judged, Replay) and fails_its_seeds(audit.case.judged):
        return Message("The deal fails the check of its seeds."), None
    if breach and audit.subject is Subject.GAME:
        return Message("The game's {nth} event is against the rules.", nth=Nth(breach.place)), None
    if breach and isinstance(replay := audit.case.judged, Replay):
        template = N_("The record has an illegal move in turn {turn}.")
        return Message(template, turn=len(replay.turns) + 1), None
    ruling = DealRuling.among(audit.claims)
    for hand in audit.case.hands:
        if hand.player and not hand.verdict.valid and ruling.gives_the_win_to(hand.player):
            return _misjudged(hand), None
    return explain_finding(audit), None


def _with_its_sum(wrong: Message, entry: Debt | Remedy | None, audit: AuditResult) -> Message:
    if entry is None:
        whys = {each.why for each in audit.sums.unpriced} - {WhyUnpriced.POINTS_HAVE_NO_PRICE}
        is_unpriced = whys and audit.differences
        return (
            Message("{wrong}, and the sum is not known.", wrong=Clause(wrong))
            if is_unpriced
            else wrong
        )
    if isinstance(entry, Remedy):
        template = N_("{wrong}, so the remedy for {whom} is {amount}, if the operator grants it.")
    elif entry.owed > 0:
        template = N_("{wrong}, so {whom} is owed {amount}.")
    else:
        template = N_("{wrong}, so {whom} owes {amount}.")
    amount = audit.case.currency.figure(abs(_size(entry)))
    return Message(template, wrong=Clause(wrong), whom=Whom(entry.player), amount=amount)


def _debt(debt: Debt, audit: AuditResult) -> Message:
    template = N_("{who} is owed {amount}.") if debt.owed > 0 else N_("{who} owes {amount}.")
    owed = Message(
        template, who=Who(debt.player), amount=audit.case.currency.figure(abs(debt.owed))
    )
    if follows_from_others(debt.player, audit):
        return Paragraph(owed, *what_the_winner_collects(debt.player, audit))
    return Paragraph(owed, debt.what_was_moved(audit.case.currency))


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


def _working(audit: AuditResult, but: Message) -> Iterator[Message]:
    currency = audit.case.currency
    yield from (line for line in audit.known(audit.readings.account) if line != but)
    for difference in audit.differences:
        if difference.owed is None and (line := difference.explain(currency)) != but:
            yield line
    yield from explain_remedies(audit.sums.remedies, currency)
    yield from (change.explain() for change in audit.would_hold)
    yield from no_rule_explains(audit)
