"""Values as people type them, on a command line or in a spreadsheet's cell.

Text that is none of these is passed on as it is, for the request's own checks to refuse.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from decimal import Decimal, InvalidOperation
from zoneinfo import ZoneInfo

from service import strict_json
from solver.cards import Cards, Groups
from solver.errors import Refusal, quoted
from solver.rules import SETTINGS
from solver.typed_hand import parse_hand

_FLAGS = dict.fromkeys(("true", "t", "yes", "y", "1", "valid"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "invalid"), False
)
# A decimal column pads with zeros, and writes 0 itself as 0E-18.
_WHOLE = re.compile(r'"?([+-]?[0-9]{1,9})(\.0+|,00?|(?<=^0)[Ee]-[0-9]+)?"?').fullmatch
_PADDING = re.compile(r"(?<=\.[0-9]{2})([0-9]*?)0+$")
_IN_A_CURRENCY = re.compile(
    r"(?:₹|Rs\.?|INR|\$)\s*(.*?)(?:/-)?|(.*?)\s*(?:₹|Rs\.?|INR|/-)", re.I
).fullmatch
_IN_THOUSANDS = re.compile(
    r"[1-9][0-9]{0,2}((,[0-9]{3})*|(,[0-9]{2})+),[0-9]{3}(\.[0-9]+)?"
).fullmatch
_WITH_A_DECIMAL_COMMA = re.compile(r"([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+),[0-9]+").fullmatch


_IS_PLAIN = re.compile(r"-?[0-9]+(\.[0-9]{1,2})?").fullmatch
_SINCE_1970 = re.compile(r"[0-9]{10,13}(\.[0-9]+)?").fullmatch

has_two_readings = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}").fullmatch


def name(text: str) -> str:
    """Return the name of a column or a variant in lower case, with _ between its words."""
    text = text.strip().lower()
    return text if text.isidentifier() else re.sub(r"[\s-]+", "_", text)


def flag(text: str) -> object:
    return _FLAGS.get(str(whole_number(text)).lower(), text)


def whole_number(text: str) -> object:
    found = _WHOLE(text)
    return int(found[1]) if found else text


def net(text: str) -> object:
    number = whole_number(text)
    if isinstance(number, str) and number_in(text) is not None:
        raise Refusal("net_in_money", f"net is in points, and {text} is not. Money is an amount.")
    return number


def deal_no(text: str) -> int:
    if not isinstance(number := whole_number(text), int):
        raise Refusal("wrong_type", f"deal_no is a whole number, not {quoted(text)}.")
    return number


def number_in(value: object) -> Decimal | None:
    """Return the number that a value is, or spells."""
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def or_none(text: str) -> str | None:
    return None if text.lower() in ("none", "null") else text


def card(text: str) -> object:
    """One card, which a row of JSON may give as an object."""
    return strict_json.loads(text.encode()) if text.startswith("{") else or_none(text)


def cut(text: str) -> object:
    return card(str(whole_number(text)) if "." in text else text)


def role(text: str) -> str:
    return "declarer" if text.lower() == "winner" else text.lower()


def currency_of(text: str) -> str | None:
    """The currency whose sign an amount has, if it has one."""
    if _IS_PLAIN(text) or not _IN_A_CURRENCY(text.lstrip("-\u2212")):
        return None
    return "$" if "$" in text else "\u20b9"


def money(text: str, decimal_mark: str | None = None) -> str:
    """
    >>> [money(text) for text in ("Rs. 25", "1,00,000.50", "₹1,000", "1.250,50", "0,125")]
    ['25', '100000.50', '1000', '1250.50', '0.125']
    >>> money("1.250", "."), money("1.250", ",")
    ('1.25', '1250')
    """
    if _IS_PLAIN(text):
        return text
    sign, text = ("-", text[1:]) if text.startswith(("-", "\u2212")) else ("", text)
    if with_sign := _IN_A_CURRENCY(text):
        text = with_sign[1] or with_sign[2] or text  # These currencies have a decimal point.
    elif has_two_readings(text):
        if decimal_mark is None:
            detail = (
                f"{text} may be thousands or a fraction. Write it with no mark, add a decimal 0, "
                "or give --decimal-mark."
            )
            raise Refusal("ambiguous_number", detail)
        text = text[:-4] + ("." if text[-4] == decimal_mark else "") + text[-3:]
    if _IN_THOUSANDS(text):
        text = text.replace(",", "")
    elif _WITH_A_DECIMAL_COMMA(text):
        text = text.replace(".", "").replace(",", ".")
    return sign + _PADDING.sub(r"\1", text)


def percent(text: str) -> str:
    """No percentage runs to thousands, so either mark is a decimal one."""
    text = text.removesuffix("%").rstrip()
    mark_before_three_digits = text[-4:-3]
    return money(text, mark_before_three_digits)


def moment(at: object) -> datetime | None:
    """A number as seconds or milliseconds since 1970, if that makes it a time of this century."""
    for per_second in (1, 1000):
        if isinstance(at, int | Decimal) and 10**9 * per_second <= at < 4 * 10**9 * per_second:
            return datetime.fromtimestamp(int(at) // per_second, UTC)
    return None


def time_of(at: object) -> datetime | None:
    """Return a time that is in ISO form or counted from 1970. 03/04/2026 could be two dates."""
    if not isinstance(at, str):
        return moment(at)
    if _SINCE_1970(at):
        return moment(Decimal(at))
    try:
        return datetime.fromisoformat(at.replace(" UTC", "Z"))
    except ValueError:
        return None


def seconds_of(at: object) -> float | None:
    """Return a time as a number, to put times in order. One with no offset is taken as UTC."""
    if (time := time_of(at)) is None:
        return None
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()


def time_zone(text: str) -> tzinfo:
    """Read a name such as Asia/Kolkata, or an offset such as +05:30."""
    try:
        is_offset = text.startswith(("+", "-"))
        return (datetime.strptime(text, "%z").tzinfo or UTC) if is_offset else ZoneInfo(text)
    except (ValueError, KeyError, OSError):
        detail = f"{quoted(text)} is no time zone, such as Asia/Kolkata or +05:30."
        raise Refusal("unknown_value", detail) from None


def day(text: str) -> str:
    """Return the date of a time, or "" if it is not known."""
    if found := re.match(r"[0-9]{4}-[01][0-9]-[0-3][0-9]", text):
        return found[0]
    return at.date().isoformat() if (at := time_of(text)) else ""


def settings(rules: Iterable[str]) -> dict[str, object]:
    """Read the values of --rule."""
    found: dict[str, object] = {}
    for rule in rules:
        key, equals, value = map(str.strip, rule.partition("="))
        if not equals or key in found:
            detail = f"--rule takes NAME=VALUE, once for each setting, not {rule!r}."
            raise Refusal("unknown_value", detail)
        found[key] = setting(key, value)
    return found


def setting(name: str, text: str) -> object:
    if name not in SETTINGS or (SETTINGS[name].nullable and or_none(text) is None):
        return or_none(text)
    kind = SETTINGS[name].kind
    return flag(text) if kind is bool else whole_number(text) if kind is int else text.lower()


def groups(text: str) -> Groups:
    """Text that is known to be groups. With one kind of separator, it is one group."""
    hand = parse_hand(text)
    return hand.groups or (hand.cards or (),)


def cards(text: str) -> Cards:
    """Text that is known to be ungrouped, however its cards are parted."""
    return parse_hand(text, may_group=False).cards or ()


def melds(text: str) -> Groups:
    return tuple(filter(None, groups(text)))
