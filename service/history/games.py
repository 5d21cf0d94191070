"""The rows of one game's seats and payouts, as the request for its audit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from operator import itemgetter
from typing import NamedTuple

from service import cell_parsers
from service.cell_parsers import number_in
from service.history.columns import deal_id_in
from service.history.defaults import Defaults
from service.history.items import Entry, GameRows, Row, Span, place_of
from service.history.seats import (
    Cells,
    Decided,
    SeatRow,
    agreed_fields,
    agreed_terms,
    cells_of,
    check_has_a_winner,
    decimals_in,
    earliest,
    passed_on,
    played_by,
    read_seats,
    rejected_show,
    ruling_of,
)
from service.operations import AUDIT
from service.schemas.answer_parts import given
from service.schemas.audits import AuditRequest
from service.schemas.games import GameRequest
from service.strict_json import Json
from solver.audit.other_events import Told, all_events
from solver.deal import Unknown
from solver.errors import Refusal, quoted, within
from solver.games import game_of
from solver.matches.events import DealEvent
from solver.rules.rules import SETTINGS, Rules

MOST_GAME_ROWS = 10_000

_GAME_TERMS = {*SETTINGS, "variant", "entry_fee", "rake_percent", "currency", "currency_decimals"}
_CUTS = ("wild_joker", "second_wild_joker", "open_card")
_DEAL_TERMS = {*_CUTS, "deal_no", "seat_count"}
_STATES = ("left", "eliminated", "void")
_LONGEST_DEAL = 3600  # In seconds, with the pause after it.
_LONGEST_GAME = timedelta(hours=6)


class _DealOfRows(NamedTuple):
    rows: list[Row]
    number: int | None
    seconds: float | None  # When it began.
    event: Json | None  # None if a row is missing.
    rejoined: set[str]


def read_game(game: GameRows, defaults: Defaults, entry: Entry) -> AuditRequest:
    rows = game.rows
    entry.labels = {"id": game.id, **passed_on(rows, "brand")}
    if len(rows) > MOST_GAME_ROWS:
        detail = f"More than {MOST_GAME_ROWS:,} rows have this game_id, so it names no one game."
        raise Refusal("too_long", detail)
    with _faults_at(rows):
        cells = cells_of(rows)
        decimals = decimals_in(cells)
        played = agreed_terms(rows, cells, _GAME_TERMS, defaults, decimals)
        payouts, states = _read_payouts(rows, cells, defaults, decimals)
    pairs = list(zip(rows, cells, strict=True))
    seat_rows = [(row, each) for row, each in pairs if not row.header.is_of_payouts]
    entry.seats = {each["player"]: row for row, each in pairs}
    if at := earliest(each for _, each in seat_rows):
        entry.labels["at"] = at
    played |= defaults.time_field(at)
    entry.variant_used = defaults.fill_in(played)
    defaults.fill_in_rake(played)
    with within("game"):
        rules = defaults.rules_for_rows(played)
    deals = [_read_deal(*each, played, rules, defaults) for each in _by_deal(seat_rows)]
    deals.sort(key=_place_in_the_game)
    ending_gap = game.span.last - (deals[-1].seconds or game.span.last)
    # An export that begins with this game is that game alone, and no period that could cut it.
    opening_gap = (cell_parsers.seconds_of(at) or game.span.first) - game.span.first
    may_be_cut = ending_gap < _LONGEST_DEAL < opening_gap

    whole_deals = [deal for deal in deals if deal.event]
    played |= {"players": list(entry.seats), "events": [deal.event for deal in whole_deals]}
    body = {"id": game.id, "game": played, **given(brand=entry.labels.get("brand"))}
    entry.places = _places(whole_deals, range(len(whole_deals)))
    request = AUDIT.schema.read(body | {"ruling": {"payouts": payouts}})
    assert request.game
    assert request.ruling
    paid = request.ruling.payouts or {}
    # Seats are not in the table, so an odd paisa is taken to have gone to the right player.
    players = sorted(request.game.players, key=lambda player: (-paid.get(player, 0), player))
    match = replace(request.game, players=tuple(players))
    if match.entry_fee == 0 and any(paid.values()):  # A free game's prize is not made of fees.
        match = replace(match, entry_fee=None)

    events = None
    if whole_deals == deals and _are_all_there(deals, game.span):
        has_rejoins = any("rejoined" in row.header.all_names for row, _ in seat_rows)
        told = Told(
            payouts={p: match.currency.exactly(n, "ruling", "payouts", p) for p, n in paid.items()},
            states=states,
            rejoined=[deal.rejoined for deal in deals] if has_rejoins else None,
            is_numbered=deals[0].number is not None,
            may_be_cut=may_be_cut,
            was_not_cut=ending_gap >= _LONGEST_DEAL,
        )
        with within("game"):
            found = all_events(match, rules, told)
        if found:
            events, is_over = found
            match = replace(match, events=events)
            places = [at for at, event in enumerate(events) if isinstance(event, DealEvent)]
            entry.places = _places(deals, places)
    # Payouts of 0 say nothing while the game may be going on, or may be about to be paid.
    has_blanks = any(row.header.is_of_payouts and "payout" not in each for row, each in pairs)
    is_unpaid = bool(paid and events) and is_over and not (may_be_cut or has_blanks)
    is_settled = any(paid.values()) or is_unpaid

    unknown = {
        Unknown.RAKE_PERCENT: match.rake_percent is None and is_settled,
        Unknown.ENTRY_FEE: match.entry_fee is None,
        Unknown.EVENTS: events is None,
    }
    request = replace(
        request,
        game=match,
        ruling=request.ruling if is_settled or not whole_deals else None,
        not_known=tuple(fact for fact, is_unknown in unknown.items() if is_unknown) or None,
    )
    return request if events else _with_its_likeliest_start(request, match, rules, defaults)


def _with_its_likeliest_start(
    request: AuditRequest, game: GameRequest, rules: Rules, defaults: Defaults
) -> AuditRequest:
    """An incomplete game may have begun before a change of rules, and so be right by the old."""
    if (time := cell_parsers.time_of(game.at)) and defaults.config.variants.changes:
        earlier = replace(request, game=replace(game, at=(time - _LONGEST_GAME).isoformat()))
        old_rules = earlier.rules_in(defaults.config.variants)
        if old_rules != rules and AUDIT.decide(earlier, old_rules).readings.may_be_right:
            return earlier
    return request


@contextmanager
def _faults_at(rows: Sequence[Row]) -> Iterator[None]:
    """Name the row of a fault, since a game's rows are not in the order of its request."""
    try:
        yield
    except Refusal as refusal:
        code, detail, path = refusal.faults[0]
        match path:
            case ("deal", "players", int(index), *inside):
                place = ", ".join([place_of(rows[index]), *map(str, inside[:1])])
            case _:
                place = place_of(rows[0])
        raise Refusal(code, f"{place}: {detail}") from None


def _read_payouts(
    rows: Sequence[Row], all_cells: Sequence[Cells], defaults: Defaults, decimals: object
) -> tuple[Json, Json]:
    """Return each player's payout and state. A 0 on one row gives way to a payout on another."""
    zeros, states, seen = Json(), [], set()
    amounts: list[Json] = [{} for _ in rows]
    for index, cells in enumerate(all_cells):
        player = cells["player"]
        if "payout" in cells and (player, cells["payout"]) not in seen:
            seen.add((player, cells["payout"]))
            with within("deal", "players", index):
                [payout] = defaults.fields(cells, ["payout"], decimals).values()
            (zeros if number_in(payout) == 0 else amounts[index])[player] = payout
        if "state" in cells and (state := cell_parsers.name(cells["state"])) in _STATES:
            states.append((player, state))
    # A player who was eliminated may have rejoined, and then left.
    return zeros | agreed_fields(amounts, rows), dict(sorted(states, key=itemgetter(1)))


def _by_deal(seat_rows: Sequence[tuple[Row, Cells]]) -> Iterable[tuple[list[Row], list[Cells]]]:
    all_have_numbers = all("deal_no" in cells for _, cells in seat_rows)
    deals: dict[object, tuple[list[Row], list[Cells]]] = defaultdict(lambda: ([], []))
    for row, cells in sorted(seat_rows, key=lambda each: each[1]["player"]):
        number = cell_parsers.whole_number(cells["deal_no"]) if all_have_numbers else None
        rows, all_cells = deals[number, deal_id_in(cells)]
        rows.append(row)
        all_cells.append(cells)
    return deals.values()


def _read_deal(
    rows: list[Row], cells: list[Cells], game: Json, rules: Rules, defaults: Defaults
) -> _DealOfRows:
    with _faults_at(rows):
        seats = read_seats(rows, cells, defaults, game.get("currency_decimals", 2))
        table = agreed_terms(rows, cells, _DEAL_TERMS, defaults)
        rejoined = {seat.player for seat in seats if _has_rejoined(seat)}
        event = _deal_event(seats, table, game, rules)
    at = earliest(cells)
    if event:
        event |= {"type": "deal", "id": deal_id_in(cells[0]), **defaults.time_field(at)}
    return _DealOfRows(rows, table.get("deal_no"), cell_parsers.seconds_of(at), event, rejoined)


def _has_rejoined(seat: SeatRow) -> bool:
    if not isinstance(
        flag := "rejoined" in seat.cells and cell_parsers.flag(seat.cells["rejoined"]), bool
    ):
        raise Refusal("wrong_type", f"rejoined is true or false, not {quoted(flag)}.")
    return flag


def _deal_event(seats: list[SeatRow], table: Json, game: Json, rules: Rules) -> Json | None:
    """Return a deal with what the platform ruled on it, or None if one of its rows is missing."""
    cuts = {name: table[name] for name in _CUTS if name in table}
    if "open_card" not in game_of(rules).hand_fields:
        cuts.pop("open_card", None)  # Exports of any game have such a column.
    rejected = rejected_show(seats, game | cuts, rules)
    try:
        check_has_a_winner(seats, rules, is_whole=False)
    except Refusal:
        return None
    if len(seats) < 2 or table.get("seat_count", len(seats)) != len(seats):
        return None
    ruled = _ruled(seats, rules)
    if rejected:  # The deal ended there. What the others held at that moment is not known.
        others = ({"id": seat.player, "outcome": "in_play"} for seat in seats if seat != rejected)
        show = {"id": rejected.player, "outcome": "show"} | rejected.held
        return cuts | {"players": [show, *others], "ruled": ruled}
    has_only_scores = {seat.outcome for seat in seats} == {Decided.WINNER, Decided.LOSER}
    has_cards = any(seat.held for seat in seats)
    if has_only_scores and not has_cards and game_of(rules).winning_outcome is None:
        # In gin, such rows do not say who knocked.
        return {"winner": ruled["winner"], "points": ruled.get("points"), "ruled": ruled}
    return cuts | played_by(seats, rules) | {"ruled": ruled}


def _ruled(seats: list[SeatRow], rules: Rules) -> Json:
    """A game's deal has no `net`, so a net stands for the charge that it shows."""
    ruling = ruling_of(seats, rules)
    nets = {player: net for player, net in ruling.get("net", {}).items() if isinstance(net, int)}
    points = {player: -net for player, net in nets.items() if net < 0} | ruling.get("points", {})
    losers = [seat.player for seat in seats if seat.player != ruling.get("winner")]
    if len(losers) == 1 and not points.get(losers[0]) and nets.get(ruling["winner"], 0) > 0:
        points[losers[0]] = nets[ruling["winner"]]
    totals = {
        seat.player: cell_parsers.whole_number(seat.cells["total"])
        for seat in seats
        if "total" in seat.cells
    }
    return {"winner": ruling.get("winner"), "points": points or None, "totals": totals or None}


def _place_in_the_game(deal: _DealOfRows) -> tuple[int, float]:
    return deal.number or 0, deal.seconds or 0


def _are_all_there(deals: Sequence[_DealOfRows], span: Span) -> bool:
    """Return whether the deals have one order, and their numbers show none to be missing."""
    if len(set(map(_place_in_the_game, deals))) < len(deals):
        return False
    if all(deal.number is None for deal in deals):
        return len(deals) == 1 or all(deal.seconds is not None for deal in deals)
    numbers = {deal.number for deal in deals}  # A void deal may share its number with the next.
    return numbers == set(range(span.first_deal_no, span.first_deal_no + len(numbers)))


def _places(deals: Sequence[_DealOfRows], events: Sequence[int]) -> dict[str, list[Row]]:
    return {str(event): deal.rows for event, deal in zip(events, deals, strict=True)}
