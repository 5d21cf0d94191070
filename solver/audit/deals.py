"""Auditing one deal, from how it ended for each player or from its record."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from solver.audit.debts import sums_at_the_end
from solver.audit.dispute import Dispute, Ruling
from solver.audit.findings import Breach, Case, Claim, JudgedHand, Value
from solver.audit.prices import PointValues
from solver.audit.remedies import CutShort
from solver.core.cards import in_a_row
from solver.core.words import count, ordinal
from solver.deal.ledger import Line, Settlement
from solver.deal.seats import Deal
from solver.deal.winner import NoWinner
from solver.games import game_of
from solver.games.game import Game
from solver.hand.accounts import of_wrong_show
from solver.play.moves import Leave, Submit
from solver.play.record import Record, Replay
from solver.rules import Rules


def hear_deal(deal: Deal, _: Dispute, rules: Rules) -> tuple[Settlement | None, Case]:
    game, values = game_of(rules), PointValues.at(deal.players, deal, rules)
    try:
        settlement = game.settle(deal, rules)
    except NoWinner as refusal:
        if not (shows := refusal.wrong_shows):
            raise
        account = [sentence for line in shows for sentence in game.account(line)]
        account.append("Nobody has won, so play should have gone on. Its result cannot be known.")
        out = game.already_out(deal.players, rules)
        stood = CutShort([seat.id for seat in deal.players], out, values, went_astray=True)
        return None, _cut_short(stood, account, judged_hands(shows))
    return settlement, _ended(settlement, values)


def hear_record(record: Record, dispute: Dispute, rules: Rules) -> tuple[Replay, Case]:
    replay = game_of(rules).replay(record, rules)
    if replay.is_over:
        case = _record_that_ended(record, replay, dispute.ruling or Ruling(), rules)
    else:
        case = _record_cut_short(record, replay, rules)
    return replay, case._replace(
        breach=replay.violation and Breach(*replay.violation), warnings=replay.warnings
    )


def _record_that_ended(record: Record, replay: Replay, ruling: Ruling, rules: Rules) -> Case:
    """A deal ends where the rules end it, whatever the log says after that."""
    game, illegal = game_of(rules), replay.violation
    deal = replay.settlement or game.settle_at_end(record, rules)
    was_denied = deal.winner is not None and _denies_the_win(ruling, deal.winner, rules)
    went_on = illegal is not None and not all(
        isinstance(move, Submit | Leave) for move in record.moves[illegal.move :]
    )
    is_unended = was_denied or went_on  # For the platform, which so asked nobody to submit.
    if is_unended and rules.unsubmitted_hand != "best":
        deal = game.settle_at_end(record, rules.changed({"unsubmitted_hand": "best"}))
    still_in = [seat.id for seat in replay.seats() if seat.is_in or seat.id == deal.winner]
    values = _point_values(record, replay, rules, still_in if is_unended else ())
    case = _ended(deal, values, still_in if went_on else ())
    if was_denied:
        case = case._replace(scored_at_best=frozenset())  # There are no groups to ask for.
    if illegal:
        said = (
            f"The deal had ended before the record's {ordinal(illegal.move)} move, which is "
            "illegal. The ruling is held against that end."
        )
        everyone = tuple((player, said) for player in record.players)
        case = case._replace(account=(said, *case.account), for_players=everyone)
    return case


def _denies_the_win(ruling: Ruling, winner: str, rules: Rules) -> bool:
    charges = ruling.points if isinstance(ruling.points, Mapping) else {}
    figures = () if rules.has_value_cards else (ruling.net or {}, ruling.amounts or {})
    has_lost = charges.get(winner, 0) > 0 or any(each.get(winner, 0) < 0 for each in figures)
    return has_lost if ruling.winner is None else ruling.winner != winner


def _record_cut_short(record: Record, replay: Replay, rules: Rules) -> Case:
    account = ["The record ends before anyone has won."]
    if illegal := replay.violation:
        account = [f"The record's {ordinal(illegal.move)} move is illegal. {illegal.detail}"]
    for show in replay.shows:  # All are wrong, or the deal would be over.
        account.append(f"The {ordinal(show.move)} move, by player {show.player}, is a wrong show.")
        account += of_wrong_show(show.hand)
    seats, last = replay.seats(), replay.shows[-1] if replay.shows else None
    stood = CutShort(
        record.players,
        game_of(rules).already_out(seats, rules),
        _point_values(record, replay, rules, [seat.id for seat in seats if seat.is_in and illegal]),
        went_astray=illegal is not None,
        last_to_show=last.player if last and last.move == replay.turns[-1].move else None,
    )
    return _cut_short(
        stood, account, [JudgedHand(show.player, True, show.hand) for show in replay.shows]
    )


def _point_values(
    record: Record, replay: Replay, rules: Rules, played_on: Sequence[str]
) -> PointValues:
    """In Raise rummy, those who played on went out at a value that the replay never reached."""
    seats = replay.seats()
    may_climb = [
        seat.id
        for seat in seats
        if seat.id in played_on
        and record.point_value_step
        and seat.point_value != record.point_value_max
    ]
    return PointValues.at(seats, record, rules, unknown=may_climb)


def _cut_short(stood: CutShort, account: Sequence[str], hands: Iterable[JudgedHand]) -> Case:
    game = game_of(stood.values.rules)
    charges = [(line, said) for line in stood.already_out for said in game.account(line)]
    return Case(
        None,
        (*account, *(said for line, said in charges if not line.basis.declared_it)),
        stood.sums,
        hands=tuple(hands),
        currency=stood.values.stakes.currency,
        for_players=tuple((line.id, said) for line, said in charges),
    )


def _ended(deal: Settlement, values: PointValues, played_on: Sequence[str] = ()) -> Case:
    game, nets = game_of(values.rules), deal.nets
    correct: dict[Claim, Value] = {Claim("winner"): deal.winner}
    for line in deal.lines:
        correct[Claim("points", line.id)] = line.points
        correct[Claim("net", line.id)] = nets[line.id]
        if line.amount is not None:
            correct[Claim("amounts", line.id)] = line.amount
    return Case(
        correct,
        tuple(account_of_deal(game, deal)),
        partial(sums_at_the_end, deal, values, played_on),
        hands=judged_hands(deal.lines),
        currency=values.stakes.currency,
        deal=deal,
        scored_at_best=frozenset((player, None) for player in game.scored_at_best(deal.lines)),
    )


def account_of_deal(game: Game, deal: Settlement) -> Iterator[str]:
    """Sentences that say how each player's points and money come about."""
    for line in deal.lines:
        yield from game.account(line)
    if not deal.is_plain:
        yield from _among_all(deal)
    if deal.stakes and deal.rake is not None and deal.winner is not None:
        value, rake = deal.stakes.point_value, deal.stakes.currency.spell(deal.rake)
        less = f", less a rake of {rake}" if deal.rake else ""
        collects = "The winner collects" if deal.is_plain else "Those with a net gain share"
        yield f"A point is worth {value:f}. {collects} what the others pay{less}."
        for line in deal.lines:
            if line.point_value not in (None, value):
                yield f"For player {line.id}, a point is worth {line.point_value:f}."


def _among_all(deal: Settlement) -> Iterator[str]:
    for line in deal.lines:
        if line.hand and line.value:
            cards = in_a_row(
                sorted(c for c in line.hand.best.cards if c in line.hand.table.value_cards)
            )
            yield (
                f"Player {line.id} holds the value cards {cards}, and collects "
                f"{count(line.value, 'point')} from each other player who was still in."
            )
    for payer, payee, points, basis in deal.transfers:
        if "{payee}" in basis.told:
            yield basis.told.format(payer=payer, payee=payee, points=count(points, "point"))
    for player, net in deal.nets.items():
        way = "gains" if net >= 0 else "loses"
        yield f"In all, player {player} {way} {count(abs(net), 'point')}."


def judged_hands(lines: Iterable[Line]) -> tuple[JudgedHand, ...]:
    return tuple(
        JudgedHand(line.id, line.basis.declared_it, line.hand) for line in lines if line.hand
    )
