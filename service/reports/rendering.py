"""Renders the templates, so that a player's text cannot disturb what is around it."""

import re
from base64 import b64encode
from collections.abc import Collection
from datetime import datetime
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from service import ENGINE
from service.cell_parsers import moment
from service.config import Letterhead
from service.language.languages import SUIT_SIGNS, date_and_time, locale_of, with_suit_signs
from solver.cards import ACE, rank_of, suit_of
from solver.errors import escaped
from solver.messages import N_, Name, _, language_in_use
from solver.notation import STANDARD
from solver.rules.rules import SETTINGS
from solver.rules.setting import value_in_words

_HERE = Path(__file__).parent
_STYLE_SHEETS = (_HERE.parent / "desk/static/cards.css", _HERE / "templates/report.css")
_STYLE = "".join(sheet.read_text("utf-8") for sheet in _STYLE_SHEETS)
STYLE_SOURCE = f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"

_LETTERS = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT = re.compile(f"{_LETTERS}+(?: +{_LETTERS}+)*")


def _as_safe_text(text: object) -> Markup:
    return escape(escaped(str(text)))


def _isolated(value: object) -> object:
    if not isinstance(value, str) or isinstance(value, Markup) or value.isascii():
        return value
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(_as_safe_text(value))))


def _filled(message: str, /, **values: object) -> Markup:
    """A message and its values are text, unless a value is the markup of another template."""
    return escape(message).format(**{name: _isolated(value) for name, value in values.items()})


def _gettext(message: str, /, **values: object) -> Markup:
    return _filled(language_in_use().translations.gettext(message), **values)


def _ngettext(singular: str, plural: str, n: int, /, **values: object) -> Markup:
    return _filled(language_in_use().translations.ngettext(singular, plural, n), n=n, **values)


def _time(at: object) -> str:
    return date_and_time(time) if (time := moment(at)) else str(at)


def _in_order(cards: list[str], jokers: Collection[str]) -> list[str]:
    """Sort a hand as players do: by suit and then rank, with the jokers last."""

    def place(name: str) -> tuple[bool, int, int]:
        return name in jokers, suit_of(card := STANDARD[name]), rank_of(card) % ACE

    return sorted(cards, key=place)


def _places_not_in(cards: list[str], others: list[str]) -> list[int]:
    return [at for at, card in enumerate(cards) if cards[: at + 1].count(card) > others.count(card)]


def _amount(amount: str | Decimal) -> str:
    return language_in_use().money(Decimal(amount))


_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    finalize=_isolated,
    trim_blocks=True,
)
_TEMPLATES.globals |= {"_": _gettext, "ngettext": _ngettext, "N_": N_, "PIPS": SUIT_SIGNS}
_TEMPLATES.filters |= {
    "amount": _amount,
    "number": lambda count: language_in_use().number(count),
    "in_order": _in_order,
    "inert": _as_safe_text,
    "label": lambda name: _(SETTINGS[name].about),
    "named": lambda code: str(Name(code)),
    "places_not_in": _places_not_in,
    "setting": lambda value: str(value_in_words(value)),
    "time": _time,
    "with_suit_signs": with_suit_signs,
}


def render(template: str, **shown: object) -> str:
    return _TEMPLATES.get_template(template).render(**shown)


def printed_page(template: str, letterhead: Letterhead, at: datetime, **shown: object) -> str:
    """Return a whole page, which carries its styles and loads nothing."""
    return render(
        template,
        style=Markup(_STYLE),
        style_source=STYLE_SOURCE,
        engine=ENGINE,
        language=language_in_use(),
        direction=locale_of(language_in_use().code).text_direction,
        letterhead=letterhead,
        date=date_and_time(at),
        **shown,
    )
