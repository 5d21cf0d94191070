"""What a seat's row does not say, though the seat's charge depends on it."""

from collections.abc import Iterator
from dataclasses import replace

from service.bulk.entry import Entry
from service.language.catalogue import N_, _
from service.schemas.disputes import AuditRequest
from service.wire.strict_json import Json
from solver.audit.claims import claims_of
from solver.audit.findings import Claim, Claims
from solver.audit.rule_trials import RulingTrial
from solver.core.refusal import quoted
from solver.deal.seats import Outcome, Seat
from solver.rules import Rules

_DEPENDS = N_(
    "The right charge for {player} depends on {column}, which is not given. Check it before paying."
)


def with_benefit_of_the_doubt(
    request: AuditRequest, as_sent: list[Json], rules: Rules, entry: Entry
) -> AuditRequest:
    """Take each such thing the way that makes the seat's charge right, or else warn of it."""
    assert request.deal
    for index, seat in enumerate(request.deal.players):
        for name, otherwise in _other_readings(seat, rules):
            if name in as_sent[index] or not (wrong := _corrections(request, seat.id, rules)):
                continue
            assert request.deal
            seats = list(request.deal.players)
            seats[index] = otherwise
            other = replace(request, deal=replace(request.deal, players=tuple(seats)))
            still_wrong, charge = _corrections(other, seat.id, rules), Claim("points", seat.id)
            if not still_wrong or (charge in wrong and charge not in still_wrong):
                request = other
            if still_wrong and still_wrong != wrong:
                entry.warnings.append(_(_DEPENDS, player=quoted(seat.id), column=name))
    return request


def _other_readings(seat: Seat, rules: Rules) -> Iterator[tuple[str, Seat]]:
    if seat.outcome in (Outcome.LEFT_TABLE, Outcome.MISSED_TURNS):
        yield "first_turn", replace(seat, first_turn=True)
    if seat.is_in and rules.deal_show:
        yield "had_turn", replace(seat, had_turn=False)
    if seat.is_in and rules.unsubmitted_hand == "full_count" and seat.groups is None:
        yield "submitted", replace(seat, submitted=False)


def _corrections(request: AuditRequest, player: str, rules: Rules) -> Claims:
    """The right figures where the ruling is wrong on the player, or if silent, on the others."""
    claims = claims_of(request)
    right = RulingTrial(request, claims, rules).right_answer(rules)
    own = [claim for claim in right if claim.player == player]
    return {claim: right[claim] for claim in own or right if right[claim] != claims[claim]}
