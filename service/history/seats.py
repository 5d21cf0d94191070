"""The rows of one deal's seats, as the request for its audit."""

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from math import inf
from typing import NamedTuple

from service import cell_parsers
from service.cell_parsers import number_in
from service.history.columns import Header
from service.history.defaults import TABLE_FIELDS, Defaults, cards_in
from service.history.items import DealRows, Entry, Row, place_of
from service.judging import VALIDATE
from service.limits import MOST_PLAYERS_READ
from service.operations import AUDIT
from service.schemas.answer_parts import given
from service.schemas.audits import AuditRequest
from service.schemas.deals import ONLY_WITH
from service.strict_json import Json
from solver.deal import DROPS, FINISHING, Outcome, Unknown
from solver.errors import Refusal, listed, quoted, refuse_all, under, within
from solver.games import game_of
from solver.hand import most_points
from solver.messages import N_, _
from solver.rules import Rules
from solver.rules.rules import SETTINGS
from solver.typed_hand import parse_hand

Cells = Mapping[str, str]  # A row's text in each column that is not empty.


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
_DEAL_TERMS = {
    *TABLE_FIELDS,
    *SETTINGS,
    *("point_value", "rake_percent", "currency", "currency_decimals", "seat_count"),
}
_STILL_IN = (Decided.LOSER, Outcome.IN_PLAY)
_LOSING = {*_AS_PLAYED, *DROPS}
_SHOWS = (Decided.WRONG_SHOW, Outcome.SHOW)
_WAYS_TO_WIN = (Decided.WINNER, *FINISHING)
_HAND_FIELDS = (*TABLE_FIELDS, "rules", "at")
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
    figures: Json  # Its `points`, `net` and `amount`, as far as they are stated.
    cells: Mapping[str, str]

    def number(self, name: str) -> Decimal:
        """Return one of its figures, or 0 if that is no number. Its schema says what is wrong."""
        return (name in self.figures and number_in(self.figures[name])) or Decimal(0)

    @property
    def has_lost(self) -> bool:
        """Whether the platform took it for a loser, by its outcome or by its figures."""
        if self.outcome != Outcome.IN_PLAY:
            return self.outcome == Decided.LOSER
        return self.number("points") > 0 or self.number("net") < 0 or self.number("amount") < 0


def read_deal(rows: DealRows, defaults: Defaults, entry: Entry) -> AuditRequest:
    entry.labels = {"id": rows.id, **passed_on(rows.rows, "brand", "game_id")}
    if len(rows.rows) > MOST_PLAYERS_READ:
        detail = f"More than {MOST_PLAYERS_READ} rows have this deal_id, so it names no one deal."
        raise Refusal("wrong_player_count", detail)
    all_cells = cells_of(rows.rows)
    decimals = decimals_in(all_cells)
    seats = read_seats(rows.rows, all_cells, defaults, decimals)
    entry.seats = {seat.player: row for seat, row in zip(seats, rows.rows, strict=True)}
    deal = agreed_terms(rows.rows, all_cells, _DEAL_TERMS, defaults, decimals)
    if at := earliest(all_cells):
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


def cells_of(rows: Sequence[Row]) -> list[Cells]:
    all_cells: list[Cells] = []
    try:
        for row in rows:
            cells = row.filled_in()
            if "player" not in cells:
                raise Refusal("required", "The row has no player.", "player")
            all_cells.append(cells)
    except Refusal as refusal:
        refuse_all(under(refusal.faults, "deal", "players", len(all_cells)))
    return all_cells


def read_seats(
    rows: Sequence[Row], all_cells: Sequence[Cells], defaults: Defaults, decimals: object
) -> list[SeatRow]:
    seats: dict[str, SeatRow] = {}
    try:
        for row, cells in zip(rows, all_cells, strict=True):
            if (player := cells["player"]) in seats:
                detail = (
                    f"{quoted(player)} also has {place_of(rows[list(seats).index(player)])} in "
                    "this deal. The two rows are not written alike, so keep one."
                )
                raise Refusal("duplicate_id", detail, "id")
            seats[player] = _seat(cells, row.header, defaults, decimals)
    except Refusal as refusal:
        refuse_all(under(refusal.faults, "deal", "players", len(seats)))
    return list(seats.values())


def played_by(seats: list[SeatRow], rules: Rules) -> Json:
    """Return a deal's `players`, and whether it was called off."""
    played: Json = {"players": [_as_played(seat, seats, rules) for seat in seats]}
    is_void = Decided.VOID in [seat.outcome for seat in seats]
    return played | {"void": True} if is_void else played


def passed_on(rows: Sequence[Row], *names: str) -> Json:
    """Return those of the first row's cells, even if that row is damaged."""
    first = rows[0]
    if first.header.all_names.isdisjoint(names):
        return {}
    cells = first.header.filled_in(first.cells)
    return {name: cells[name] for name in names if name in cells}


def earliest(rows: Iterable[Cells]) -> str | None:
    """Return the earliest `at` of some rows."""
    times = list({cells["at"]: None for cells in rows if "at" in cells})
    if len(times) > 1:
        return min(times, key=lambda at: cell_parsers.seconds_of(at) or inf)
    return times[0] if times else None


def decimals_in(all_cells: Sequence[Cells]) -> object:
    """The deal's currency_decimals, which may stand on just one of its rows."""
    for cells in all_cells:
        if "currency_decimals" in cells:
            return cell_parsers.whole_number(cells["currency_decimals"])
    return 2


def _unknown_in(seats: list[SeatRow], body: Json, rules: Rules) -> list[Unknown]:
    """Return the facts that a request has a default for, and that these rows do not give."""
    deal, unknown = body["deal"], [] if "seat_count" in body else [Unknown.SEAT_COUNT]
    if "point_value" in deal and "rake_percent" in deal:
        return unknown
    amounts = [seat.number("amount") for seat in seats if "amount" in seat.figures]
    if rules.why_no_point_value:
        is_paid = any(amounts) or any(number_in(seat.cells.get("payout", 0)) != 0 for seat in seats)
        return [*unknown, Unknown.GAME_ID] if is_paid else unknown
    if "point_value" not in deal:
        return [*unknown, Unknown.POINT_VALUE] if amounts else unknown
    shows_no_rake = len(amounts) == body.get("seat_count", len(seats)) and sum(amounts) == 0
    return unknown if shows_no_rake else [*unknown, Unknown.RAKE_PERCENT]


def _seat(cells: Cells, header: Header, defaults: Defaults, decimals: object) -> SeatRow:
    if "outcome" not in cells:
        raise Refusal("required", "The row has no outcome.", "outcome")
    word = cell_parsers.name(cells["outcome"])
    if (outcome := defaults.outcomes.get(word, word)) not in OUTCOMES:
        detail = (
            f"{quoted(cells['outcome'])} is not {listed(OUTCOMES, 'or')}. "
            "Say which it means with --outcome THEIRS=OURS."
        )
        raise Refusal("unknown_value", detail, "outcome")
    figures = defaults.fields(cells, _FIGURES, decimals)
    if "text" in (held := cards_in(cells, header)):
        with within("hand"):
            groups, cards = parse_hand(held["text"])
        held = {"cards": cards} if groups is None else {"groups": groups}
    return SeatRow(cells["player"], outcome, held, figures, cells)


def agreed_terms(
    rows: Sequence[Row],
    all_cells: Sequence[Cells],
    names: Container[str],
    defaults: Defaults,
    decimals: object = 2,
) -> Json:
    """Return the fields that these columns give for all the rows, with settings under `rules`."""
    of_each_row: list[Json] = []
    first: Cells = {}
    try:
        for cells in all_cells:
            new = [name for name in cells if name in names and cells[name] != first.get(name)]
            of_each_row.append(defaults.fields(cells, new, decimals) if new else {})
            first = all_cells[0]
    except Refusal as refusal:
        refuse_all(under(refusal.faults, "deal", "players", len(of_each_row)))
    terms = agreed_fields(of_each_row, rows)
    terms["rules"] = {name: terms.pop(name) for name in list(terms) if name in SETTINGS}
    return terms


def agreed_fields(of_each_row: list[Json], rows: Sequence[Row]) -> Json:
    """A deal's field stands on one of its rows, or is alike on all that have it."""
    found: Json = {}
    for index, fields in enumerate(of_each_row):
        for name, value in fields.items():
            first = found.setdefault(name, value)
            if first != value and _in_any_spelling(first) != _in_any_spelling(value):
                other = next(at for at, each in enumerate(of_each_row) if name in each)
                place = place_of(rows[other])
                detail = f"This is {quoted(value)}, but {place} has {quoted(first)}."
                raise Refusal("contradictory_fields", detail, "deal", "players", index, name)
    return found


def _in_any_spelling(value: object) -> object:
    number = number_in(value)
    return cell_parsers.name(str(value)) if number is None else number


def check_has_a_winner(seats: list[SeatRow], rules: Rules, *, is_whole: bool) -> None:
    """Without the winner's row, a lone loser would win, and several would get their losses back."""
    outcomes = {seat.outcome for seat in seats}
    if not outcomes.isdisjoint(_WAYS_TO_WIN) or Decided.VOID in outcomes:
        return
    if rules.wrong_show_ends_deal and Decided.WRONG_SHOW in outcomes:
        return
    still_in = [seat for seat in seats if seat.outcome in _STILL_IN]
    have_lost = still_in and all(seat.has_lost for seat in still_in)
    if have_lost and not (is_whole and len(still_in) > 1):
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
        held = {"cards": sum(held["groups"], ())}
    played = {"id": seat.player, "outcome": outcome, **held}
    for name in _FLAGS:
        if name in seat.cells and outcome in ONLY_WITH[name]:
            played[name] = cell_parsers.flag(seat.cells[name])
    return played


def _how_it_was_won(others: set[str], rules: Rules) -> Outcome:
    if Decided.WINNER in others:
        raise Refusal("two_winners", "Another row of this deal is a winner too.", "outcome")
    if others.isdisjoint(_STILL_IN):
        return Outcome.IN_PLAY
    if (outcome := game_of(rules).winning_outcome) is None:
        detail = "A knocker can lose, so give the outcome of the player who knocked as knock."
        raise Refusal("required", detail, "outcome")
    return outcome


def ruling_of(seats: list[SeatRow], rules: Rules) -> Json:
    ruling: Json = {}
    for index, seat in enumerate(seats):
        figures = dict(seat.figures)
        if rules.why_no_point_value:
            figures.pop("amount", None)  # Only the whole game can test it.
        with within("deal", "players", index):
            if seat.outcome in _LOSING:
                _check_signs(figures, rules)
            elif seat.outcome == Decided.WINNER or _has_points_won(seat, seats):
                ruling["winner"] = seat.player
                # A winner is never charged, so any points that it has are those that it won.
                won = figures.get("points") and figures.pop("points")
                if won and not rules.has_value_cards:
                    figures.setdefault("net", won)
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


def _check_signs(figures: Json, rules: Rules) -> None:
    """Refuse a gain on a loser's row. A request has no such word, so the audit must infer it."""
    for name in () if rules.has_value_cards else ("net", "amount"):
        if name in figures and (number_in(figures[name]) or 0) > 0:
            detail = f"This player lost, so write the {name} with a minus sign."
            raise Refusal("loss_without_minus", detail, name)


def rejected_show(seats: list[SeatRow], deal: Json, rules: Rules) -> SeatRow | None:
    """A valid show that was called wrong, if the other rows are of play that went on after it."""
    if not (shows := [seat for seat in seats if seat.outcome in _SHOWS and seat.held]):
        return None
    winners = [seat for seat in seats if seat.outcome == Decided.WINNER]
    winners = winners or [seat for seat in seats if seat.outcome == Outcome.SHOW]
    shows = [seat for seat in shows if seat not in winners]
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
    amount, value = number_in(figures.get("amount")), number_in(deal.get("point_value"))
    if amount is not None and value:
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
