"""The rows of one deal's seats, as the request for its audit."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from fractions import Fraction
from math import inf
from typing import NamedTuple

from service import cell_parsers
from service.history.defaults import TABLE_PARSERS, Defaults, Parsers, cards_in, parsed, settings_in
from service.history.items import DealRows, Entry, Row, place_of
from service.limits import MOST_PLAYERS_READ
from service.operations import AUDIT, VALIDATE
from service.schemas.answer_parts import given
from service.schemas.audits import AuditRequest
from service.schemas.deals import ONLY_WITH
from service.strict_json import Json
from solver.deal import DROPS, FINISHING, Outcome, Unknown
from solver.errors import Refusal, listed, quoted, within
from solver.games import game_of
from solver.hand import most_points
from solver.messages import N_, _
from solver.rules import Rules


class Decided(StrEnum):
    """What a platform decided for a seat, where that is not how the deal ended for it."""

    WINNER = "winner"
    LOSER = "loser"
    WRONG_SHOW = "wrong_show"
    VOID = "void"


OUTCOMES = [*Decided, *Outcome]
_AS_PLAYED = {
    Decided.LOSER: Outcome.IN_PLAY,
    Decided.WRONG_SHOW: Outcome.SHOW,
    Decided.VOID: Outcome.IN_PLAY,
}
_DEAL_PARSERS: Parsers = {
    **TABLE_PARSERS,
    "currency": str,
    "currency_decimals": cell_parsers.whole_number,
    "seat_count": cell_parsers.whole_number,
}
_SHOWS = (Decided.WRONG_SHOW, Outcome.SHOW)
_WAYS_TO_WIN = (Decided.WINNER, *FINISHING)
_HAND_FIELDS = (*TABLE_PARSERS, "rules", "at")
_FIGURES = ("points", "net", "amount")
_FLAGS = ("had_turn", "submitted", "first_turn")
_ONLY_THE_SHOW = N_(
    "The show by {player} was valid and ended the deal. The other rows are of play after that end, "
    "so only this show is audited."
)


class SeatRow(NamedTuple):
    player: str
    outcome: str
    held: Json  # Its `groups` or `cards`.
    figures: Json  # Its `points`, `net` and `amounts`, as far as they are stated.
    of_the_deal: Json
    cells: Mapping[str, str]

    @property
    def has_lost(self) -> bool:
        """Whether the platform took it for a loser, by its outcome or by its figures."""
        points, net, amount = (as_number_or_name(self.figures.get(name, 0)) for name in _FIGURES)
        is_charged = (isinstance(points, Decimal) and points > 0) or any(
            isinstance(figure, Decimal) and figure < 0 for figure in (net, amount)
        )
        return self.outcome == Decided.LOSER or (self.outcome == Outcome.IN_PLAY and is_charged)


def read_deal(rows: DealRows, defaults: Defaults, entry: Entry) -> AuditRequest:
    entry.labels = {"id": rows.id, **passed_on(rows.rows, "brand", "game_id")}
    if len(rows.rows) > MOST_PLAYERS_READ:
        detail = f"More than {MOST_PLAYERS_READ} rows have this deal_id, so it names no one deal."
        raise Refusal("wrong_player_count", detail)
    seats = read_seats(rows.rows, defaults, decimals_of(rows.rows))
    entry.seats = {seat.player: row for seat, row in zip(seats, rows.rows, strict=True)}
    deal = agreed_fields([seat.of_the_deal for seat in seats], rows.rows)
    deal["rules"] = agreed_fields([settings_in(seat.cells) for seat in seats], rows.rows)
    if at := earliest(seat.cells for seat in seats):
        entry.labels["at"] = at
        deal |= defaults.time_field(at)
    entry.variant_used = defaults.fill_in(deal)
    defaults.fill_in_point_value(deal, deal)
    defaults.fill_in_rake(deal)
    with within("deal"):
        rules = defaults.rules_for_rows(deal)
    if rules.why_no_point_value:
        deal.pop("point_value", None)  # A table of all games has the column for Pool too.
    body: Json = {"id": rows.id, **given(brand=entry.labels.get("brand"))}
    if "currency" in deal:
        body["currency"] = deal.pop("currency")
    if rejected := rejected_show(seats, deal, rules):
        return _audit_of_one_show(rejected, body, deal, rules, entry)
    if "seat_count" in deal:
        body["seat_count"] = deal.pop("seat_count")
    if body.get("seat_count", len(seats)) == len(seats):
        check_has_a_winner(seats, rules, is_whole="seat_count" in body)
    deal |= played_by(seats, rules)
    body |= {"deal": deal, "ruling": ruling_of(seats, rules)}
    if not body["ruling"].keys() - {"winner"}:
        raise Refusal("required", "No row has points, a net or an amount that can be tested.")
    if unknown := _unknown_in(seats, body, rules):
        body["not_known"] = unknown
    return AUDIT.schema.read(body)


def read_seats(rows: Sequence[Row], defaults: Defaults, decimals: object) -> list[SeatRow]:
    seats = []
    for index, row in enumerate(rows):
        with within("deal", "players", index):
            seats.append(_seat(row, defaults, decimals))
    _check_each_sits_once(seats, rows)
    return seats


def played_by(seats: list[SeatRow], rules: Rules) -> Json:
    """Return a deal's `players`, and whether it was called off."""
    played: Json = {"players": [_as_played(seat, seats, rules) for seat in seats]}
    is_void = any(seat.outcome == Decided.VOID for seat in seats)
    return played | {"void": True} if is_void else played


def passed_on(rows: Sequence[Row], *names: str) -> Json:
    """Return those of the first row's cells, even if that row is damaged."""
    first = rows[0]
    if first.header.all_names.isdisjoint(names):
        return {}
    cells = first.header.filled_in(first.cells)
    return {name: cells[name] for name in names if name in cells}


def earliest(rows: Iterable[Mapping[str, str]]) -> str | None:
    """Return the earliest `at` of some rows."""
    times = list(dict.fromkeys(cells["at"] for cells in rows if "at" in cells))
    if len(times) > 1:
        return min(times, key=lambda at: cell_parsers.seconds_of(at) or inf)
    return times[0] if times else None


def decimals_of(rows: Sequence[Row]) -> object:
    """The deal's currency_decimals, which may stand on just one of its rows."""
    having = (row for row in rows if "currency_decimals" in row.header.all_names)
    cells = (row.header.filled_in(row.cells).get("currency_decimals") for row in having)
    return cell_parsers.whole_number(next(filter(None, cells), "2"))


def _net(text: str) -> object:
    net = cell_parsers.whole_number(text)
    if isinstance(net, str) and isinstance(as_number_or_name(text), Decimal):
        raise Refusal("net_in_money", f"net is in points, and {text} is not. Money is an amount.")
    return net


def _unknown_in(seats: list[SeatRow], body: Json, rules: Rules) -> list[Unknown]:
    """Return the facts that a request has a default for, and that these rows do not give."""
    deal, amounts = body["deal"], [as_number_or_name(seat.figures.get("amount")) for seat in seats]
    stated = [each for each in amounts if isinstance(each, Decimal)]
    unknown = [] if "seat_count" in body else [Unknown.SEAT_COUNT]
    if rules.why_no_point_value:
        is_paid = any(stated) or any(
            as_number_or_name(seat.cells.get("payout", 0)) for seat in seats
        )
        return [*unknown, Unknown.GAME_ID] if is_paid else unknown
    if "point_value" not in deal:
        return [*unknown, Unknown.POINT_VALUE] if stated else unknown
    shows_no_rake = len(stated) == body.get("seat_count", len(seats)) and sum(stated) == 0
    return unknown if "rake_percent" in deal or shows_no_rake else [*unknown, Unknown.RAKE_PERCENT]


def _seat(row: Row, defaults: Defaults, decimals: object) -> SeatRow:
    cells = row.filled_in()
    for name in ("player", "outcome"):
        if name not in cells:
            raise Refusal("required", f"The row has no {name}.", name)
    word = cell_parsers.name(cells["outcome"])
    if (outcome := defaults.outcomes.get(word, word)) not in OUTCOMES:
        detail = (
            f"{quoted(cells['outcome'])} is not {listed(OUTCOMES, 'or')}. "
            "Say which it means with --outcome THEIRS=OURS."
        )
        raise Refusal("unknown_value", detail, "outcome")
    whole = cell_parsers.whole_number
    money = defaults.money(cells, decimals)
    figures = parsed(cells, {"points": whole, "net": _net})
    of_the_deal = parsed(cells, _DEAL_PARSERS)
    for name, amount in money.items():
        (figures if name == "amount" else of_the_deal)[name] = amount
    if "rake_percent" in cells:
        of_the_deal["rake_percent"] = cell_parsers.percent(cells["rake_percent"])
    if "text" in (held := cards_in(cells)):
        with within("hand"):
            held = cell_parsers.hand(held["text"])
    return SeatRow(cells["player"], outcome, held, figures, of_the_deal, cells)


def _check_each_sits_once(seats: list[SeatRow], rows: Sequence[Row]) -> None:
    players = [seat.player for seat in seats]
    for index, player in enumerate(players):
        if (first := players.index(player)) < index:
            detail = (
                f"{quoted(player)} also has {place_of(rows[first])} in this deal. "
                "The two rows are not written alike, so keep one."
            )
            raise Refusal("duplicate_id", detail, "deal", "players", index, "id")


def agreed_fields(of_each_row: list[Json], rows: Sequence[Row]) -> Json:
    """A deal's field stands on one of its rows, or is alike on all that have it."""
    found: Json = {}
    for index, fields in enumerate(of_each_row):
        for name, value in fields.items():
            first = found.setdefault(name, value)
            if first != value and as_number_or_name(first) != as_number_or_name(value):
                other = next(at for at, each in enumerate(of_each_row) if name in each)
                place = place_of(rows[other])
                detail = f"This is {quoted(value)}, but {place} has {quoted(first)}."
                raise Refusal("contradictory_fields", detail, "deal", "players", index, name)
    return found


def as_number_or_name(value: object) -> object:
    with suppress(InvalidOperation):
        if (number := Decimal(str(value))).is_finite():
            return number
    return cell_parsers.name(str(value))


def check_has_a_winner(seats: list[SeatRow], rules: Rules, *, is_whole: bool) -> None:
    """Without the winner's row, a lone loser would win, and several would get their losses back."""
    outcomes = [seat.outcome for seat in seats]
    is_ended = rules.wrong_show_ends_deal and Decided.WRONG_SHOW in outcomes
    is_ended = is_ended or Decided.VOID in outcomes
    still_in = [seat for seat in seats if seat.outcome in (Decided.LOSER, Outcome.IN_PLAY)]
    have_lost = still_in and all(seat.has_lost for seat in still_in)
    has_no_winner = have_lost and not is_ended and set(outcomes).isdisjoint(_WAYS_TO_WIN)
    if has_no_winner and not (is_whole and len(still_in) > 1):
        detail = "A row is a loser, and none is the winner. Is a row missing? Give seat_count."
        raise Refusal("no_winner", detail)


def _as_played(seat: SeatRow, seats: list[SeatRow], rules: Rules) -> Json:
    outcome, held = _AS_PLAYED.get(seat.outcome, seat.outcome), seat.held  # type: ignore[call-overload]
    if seat.outcome == Decided.WINNER:
        others = {other.outcome for other in seats if other is not seat}
        with within("deal", "players", seats.index(seat)):
            outcome = _how_it_was_won(others, rules)
        is_scored = rules.has_value_cards or others & {*_SHOWS, Outcome.KNOCK}
        held = held if outcome is not Outcome.IN_PLAY or is_scored else {}
    if "groups" in held and not game_of(rules).takes_groups:
        held = {"cards": [card for group in held["groups"] for card in group]}
    flags = [name for name in _FLAGS if name in seat.cells and outcome in ONLY_WITH[name]]
    said = {name: cell_parsers.flag(seat.cells[name]) for name in flags}
    return {"id": seat.player, "outcome": outcome} | held | said


def _how_it_was_won(others: set[str], rules: Rules) -> Outcome:
    if Decided.WINNER in others:
        raise Refusal("two_winners", "Another row of this deal is a winner too.", "outcome")
    if others.isdisjoint((Decided.LOSER, Outcome.IN_PLAY)):
        return Outcome.IN_PLAY
    if (outcome := game_of(rules).winning_outcome) is None:
        detail = "A knocker can lose, so give the outcome of the player who knocked as knock."
        raise Refusal("required", detail, "outcome")
    return outcome


def ruling_of(seats: list[SeatRow], rules: Rules) -> Json:
    ruling: Json = {}
    for index, seat in enumerate(seats):
        figures = dict(seat.figures)
        with within("deal", "players", index):
            is_winner = seat.outcome == Decided.WINNER or _has_points_won(seat, seats)
        if is_winner:
            ruling["winner"] = seat.player
            # A winner is never charged, so any points that it has are those that it won.
            if figures.get("points"):
                won = figures.pop("points")
                if not rules.has_value_cards:
                    figures.setdefault("net", won)
        if rules.why_no_point_value:
            figures.pop("amount", None)  # Only the whole game can test it.
        if seat.outcome in (*_AS_PLAYED, *DROPS) and not rules.has_value_cards:
            with within("deal", "players", index):
                _check_signs(figures)
        for name, figure in figures.items():
            ruling.setdefault("amounts" if name == "amount" else name, {})[seat.player] = figure

    return ruling


def _has_points_won(seat: SeatRow, seats: list[SeatRow]) -> bool:
    """Whether the points of one who showed, knocked or went out are winnings, and no charge."""
    others = [other for other in seats if other is not seat]
    outcomes, points = {other.outcome for other in others}, seat.figures.get("points")
    if not points or seat.outcome not in _WAYS_TO_WIN or not outcomes.isdisjoint(_WAYS_TO_WIN):
        return False
    charges = [other.figures.get("points") for other in others]
    is_their_sum = points == sum(each for each in charges if isinstance(each, int))
    if seat.outcome == Outcome.SHOW:  # It may be a wrong show, in a deal that lacks its winner.
        return is_their_sum and Decided.LOSER in outcomes
    if seat.outcome == Outcome.KNOCK and Decided.LOSER not in outcomes:
        if is_their_sum:
            detail = "Both rows have these points, so give the other's outcome as winner or loser."
            raise Refusal("contradictory_fields", detail, "points")
        return False
    return True


def _check_signs(figures: Json) -> None:
    """Refuse a gain on a loser's row. A request has no such word, so the audit must infer it."""
    for name in ("net", "amount"):
        if isinstance(figure := as_number_or_name(figures.get(name)), Decimal) and figure > 0:
            detail = f"This player lost, so write the {name} with a minus sign."
            raise Refusal("loss_without_minus", detail, name)


def rejected_show(seats: list[SeatRow], deal: Json, rules: Rules) -> SeatRow | None:
    """A valid show that was called wrong, if the other rows are of play that went on after it."""
    winners = [seat for seat in seats if seat.outcome == Decided.WINNER]
    winners = winners or [seat for seat in seats if seat.outcome == Outcome.SHOW]
    shows = [seat for seat in seats if seat.outcome in _SHOWS and seat.held and seat not in winners]
    if winners:
        went_on = len(seats) > 2 or not winners[0].held
    else:  # Somebody won, and that row is missing.
        all_lost = all(seat.has_lost for seat in seats if seat.outcome == Outcome.IN_PLAY)
        went_on = all_lost and not rules.wrong_show_ends_deal
    if not shows or not went_on:
        return None
    valid = []
    for seat in shows:
        with suppress(Refusal):  # The audit of the deal says why.
            hand = VALIDATE.schema.read(_hand_of(seat, deal))
            verdict = game_of(rules).judge(hand, rules)
            if verdict.valid and not game_of(rules).may_be_misgrouped(verdict):
                valid.append(seat)
    return valid[0] if len(valid) == 1 else None


def _hand_of(seat: SeatRow, deal: Json) -> Json:
    return {name: deal[name] for name in _HAND_FIELDS if name in deal} | seat.held


def _audit_of_one_show(
    seat: SeatRow, body: Json, deal: Json, rules: Rules, entry: Entry
) -> AuditRequest:
    entry.labels["player"] = seat.player
    entry.warnings.append(_(_ONLY_THE_SHOW, player=quoted(seat.player)))
    ruling = {"valid": False, "points": _points_paid(seat.figures, deal, rules)}
    stakes = {name: deal[name] for name in ("point_value", "currency_decimals") if name in deal}
    show = {"hand": _hand_of(seat, deal), "role": "declarer", "ruling": ruling}
    return AUDIT.schema.read(body | stakes | show)


def _points_paid(figures: Json, deal: Json, rules: Rules) -> object:
    """A lone hand's ruling has only points, but money is what is owed back. None if not known."""
    amount = as_number_or_name(figures.get("amount"))
    value = as_number_or_name(deal.get("point_value"))
    if isinstance(amount, Decimal) and isinstance(value, Decimal) and value:
        paid = -Fraction(amount) / Fraction(value)
    elif isinstance(net := figures.get("net"), int):
        if figures.get("points", -net) != -net:
            return None  # The net may be money.
        paid = Fraction(-net)
    else:
        return figures.get("points")
    # A figure far above any charge is more likely to be in another unit.
    is_a_charge = paid.denominator == 1 and 0 <= paid <= 2 * most_points(rules.hand_size, rules)
    return int(paid) if is_a_charge else None
