"""Seats that stand in for the players whom a deal leaves out, so that it can be settled."""

from collections.abc import Iterator
from dataclasses import replace

from solver.audit.as_ruled import DealRuling
from solver.audit.dispute import Dispute
from solver.audit.open_charges import priced_at
from solver.core.refusal import Refusal
from solver.deal.endings import Ending, Unknown
from solver.deal.seats import FINISHING, Deal, Outcome, Seat
from solver.games import game_of
from solver.rules import Rules


def stand_ins_for(deal: Deal, dispute: Dispute, ruling: DealRuling, rules: Rules) -> list[Seat]:
    """Return a seat for each player who is known to be left out."""
    sent = len(deal.players)
    count = dispute.seat_count or (max(sent, 2) if dispute.lacks(Unknown.SEAT_COUNT) else sent)
    if count < sent:
        detail = f"seat_count is {count}, and the deal has {sent} players."
        raise Refusal("contradictory_fields", detail, "players")
    if count == sent:
        return []
    losers = (ruling.charges_alone if rules.has_value_cards else ruling).losers
    may_have_won = {seat.outcome for seat in deal.players if seat.id not in losers}
    has_show = any(seat.outcome is Outcome.SHOW for seat in deal.players)
    if not may_have_won.isdisjoint(FINISHING) or (has_show and rules.wrong_show_ends_deal):
        outcomes = [Outcome.IN_PLAY] * (count - sent)
    elif Outcome.IN_PLAY in may_have_won and sum(seat.is_in for seat in deal.players) == 1:
        outcomes = [Outcome.LEFT_TABLE] * (count - sent)
    else:
        winner = game_of(rules).winning_outcome or Outcome.KNOCK
        outcomes = [winner, *[Outcome.IN_PLAY] * (count - sent - 1)]
    return [Seat(f"\0{place}", outcome) for place, outcome in enumerate(outcomes)]


def without_charges_for(
    stand_ins: list[Seat], endings: list[Ending], deal: Deal, ruling: DealRuling, rules: Rules
) -> Iterator[Ending]:
    """Yield the endings with nothing paid by the stand-ins."""
    absent, first = [seat.id for seat in stand_ins], stand_ins[0]
    if first.outcome in FINISHING:
        # It won, unless its wrong show ended the deal and so nobody who was still in has paid.
        has_paid = any(seat.is_in and seat.id in ruling.losers for seat in deal.players)
        winner = None if rules.wrong_show_ends_deal and not has_paid else first.id
        endings = [each for each in endings if each.deal.winner == winner] or endings
    for ending in endings:
        results = tuple(
            result._replace(points=0, working=None) if result.id in absent else result
            for result in ending.deal.results
        )
        bare = ending._replace(deal=replace(ending.deal, results=results))
        yield ending._replace(deal=priced_at(bare, {}, rules))
