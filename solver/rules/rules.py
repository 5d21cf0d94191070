"""The rules in force, as one frozen value whose settings are known to go together."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from solver.errors import Fault, refuse_all, unknown_name
from solver.inputs import as_whole
from solver.rules.hand_settings import (
    Melds,
    Prices,
    Shows,
    SpecialShows,
    TheCards,
    TheGame,
    ValueCards,
)
from solver.rules.play_settings import (
    CallingOff,
    DealsSettings,
    Drops,
    GinSettings,
    PoolSettings,
    Turns,
)
from solver.rules.setting import Setting, declared_in


@dataclass(frozen=True, kw_only=True)
class AllSettings(
    GinSettings,
    ValueCards,
    SpecialShows,
    CallingOff,
    DealsSettings,
    PoolSettings,
    Turns,
    Drops,
    Prices,
    Shows,
    Melds,
    TheCards,
    TheGame,
):
    """Every setting, inherited from its topic. The bases are listed last topic first."""

    @cached_property
    def game(self) -> str:
        """The game that these settings describe: `indian`, `basic` or `gin`.

        It is derived, because a setting for it would change the stored digests.
        """
        return "gin" if self.format == "gin" else "basic" if self.melds_on_table else "indian"


SETTINGS: dict[str, Setting] = {
    name: setting
    for topic in reversed(AllSettings.__bases__)
    for name, setting in declared_in(topic)
}


class MeldRules(NamedTuple):
    """The settings that say what a meld is."""

    ace: str
    wild_as_natural: bool
    tunnela_is_pure: bool
    joker_tunnela: bool
    joker_only_sequence: bool
    joker_only_set: bool
    max_set_size: int
    max_jokers_per_sequence: int | None


@dataclass(frozen=True, kw_only=True)
class Rules(AllSettings):
    """The settings in force. The defaults are Points rummy. Senseless settings are refused."""

    def __post_init__(self) -> None:
        refuse_all(_bad_values(self.settings()))
        refuse_all(
            Fault("contradictory_settings", detail, (name,))
            for name, detail in contradictions(self)
        )

    def __hash__(self) -> int:
        return hash(self.digest)  # Rules are keys of caches, and have many fields to hash.

    def settings(self) -> dict[str, Any]:
        """Return the value of every setting, by name."""
        return {name: getattr(self, name) for name in SETTINGS}

    def changed(self, settings: Mapping[str, object]) -> "Rules":
        """Return these rules with some settings overridden. Refuse bad or clashing values."""
        settings = {name: as_whole(value) for name, value in settings.items()}
        # Checked before the cache, to which 1 and True are the same key.
        refuse_all(islice(_bad_values(settings), len(SETTINGS)))
        return _changed(self, tuple(settings.items()))

    @cached_property
    def digest(self) -> str:
        """A short hash of the settings that differ from their defaults.

        Defaults are left out so that adding a setting changes no digest.
        """
        unusual = sorted(self.settings().items() - _DEFAULTS.items())
        text = ";".join(f"{name}={value}" for name, value in unusual)
        return sha256(text.encode()).hexdigest()[:16]

    @cached_property
    def of_melds(self) -> MeldRules:
        return MeldRules._make(getattr(self, name) for name in MeldRules._fields)

    def is_affected_by(self, setting: Setting) -> bool:
        """Return whether the setting applies to this game and format."""
        return self.game in setting.games and self.format in (setting.formats or [self.format])

    def may_differ_in(self, setting: Setting) -> bool:
        """Return whether a platform that plays this game might vary the setting."""
        return self.is_affected_by(setting) and self.hand_size >= setting.usual_from_hand_size

    @cached_property
    def has_special_hands(self) -> bool:
        """Whether a hand can win, or score nothing, without melds."""
        return any(getattr(self, each.name) for each in fields(SpecialShows))

    @cached_property
    def has_value_cards(self) -> bool:
        """Whether players pay each other for cards held, so that a charge is not the whole loss."""
        return any(
            (self.marriage_value, self.marriage_value_extra, self.card_value, self.card_value_extra)
        )

    @property
    def has_open_card(self) -> bool:
        """Whether a card opens the waste. If none does, the first player is dealt one more."""
        return self.game != "gin" or self.gin_opening != "eleventh_card"

    def capped_loss(self, points: int) -> int:
        """Return the points, cut down to `max_total_loss` if the rules set one."""
        return min(points, self.max_total_loss or points)

    @cached_property
    def why_no_point_value(self) -> str | None:
        """A sentence on why this format takes no point value, or None if it takes one."""
        if self.format in ("points", "gin"):
            return None
        return f"{self.format.title()} pays a prize for the game, so a deal has no point_value."

    def allows_drops(self, players: int) -> bool:
        is_short = self.format == "deals" and (players == 2 or self.deals in (1, 2))
        return self.drops_allowed and (self.drops_in_short_deals or not is_short)

    def penalties(self, *, drops: bool) -> set[int]:
        """Return each fixed charge for going out early: by a wrong show, or by quitting."""
        for_quitting = (
            self.leave_penalty,
            self.leave_first_turn_penalty,
            self.missed_turns_penalty,
            self.missed_from_start_penalty,
            *((self.first_drop, self.middle_drop) if drops else (self.max_score,)),
        )
        return {self.wrong_show, *(points for points in for_quitting if points is not None)}


_DEFAULTS = {each.name: each.default for each in fields(Rules)}


@lru_cache(maxsize=512)
def _changed(rules: Rules, settings: tuple[tuple[str, Any], ...]) -> Rules:
    return replace(rules, **dict(settings))


def _bad_values(settings: Mapping[str, object]) -> Iterator[Fault]:
    for name, value in settings.items():
        if name not in SETTINGS:
            yield Fault("unknown_setting", unknown_name("setting", name, SETTINGS), (name,))
        elif fault := SETTINGS[name].fault(name, value):
            yield fault


Clashes = Iterator[tuple[str, str]]  # The setting to blame, and why.

_VALUES = ("marriage_value", "marriage_value_extra", "card_value", "card_value_extra")
_SPECIAL = ("show_tunnelas", "show_dublees", "show_jokers", "show_marriages", "dublees_to_escape")
_OF_ONE_PLAIN_DECK: dict[str, object] = {
    "max_players": 2,
    "decks": 1,
    "printed_jokers_per_deck": 0,
    "wild_ranks": 0,
    "min_sequences": 0,
    "drops_allowed": False,
    "deal_show": False,
    "sequence_of_four": False,
    "reshuffle_dropped_hands": False,
    **dict.fromkeys(_SPECIAL),
}
_BASIC_NEEDS = {"format": "points"} | _OF_ONE_PLAIN_DECK
_GIN_NEEDS = _OF_ONE_PLAIN_DECK | {"max_score": None, "wrong_show": 0, "min_loss": 0}


def contradictions(rules: AllSettings) -> Clashes:
    """Yield each setting that clashes with another, and a sentence that says how."""
    yield from _clashes_in_a_show(rules)
    if rules.max_score is None:
        yield from _clashes_with_no_cap(rules)
    elif rules.min_loss > rules.max_score:
        yield "min_loss", f"min_loss ({rules.min_loss}) is above max_score ({rules.max_score})."
    if rules.format == "pool":
        yield from _clashes_in_pool(rules)
    elif rules.wrong_show_ends_deal:
        detail = f"wrong_show_ends_deal needs format to be pool, and it is {rules.format}."
        yield "wrong_show_ends_deal", detail
    if rules.melds_on_table:
        yield from _unmet_needs(rules, "Basic rummy (melds_on_table)", _BASIC_NEEDS)
    elif rules.format == "gin":
        yield from _unmet_needs(rules, "The format gin", _GIN_NEEDS)
        if rules.gin_opening == "eleventh_card":
            needs: dict[str, object] = {"oklahoma": False, "spade_doubles": False}
            yield from _unmet_needs(rules, "With no upcard, eleventh_card", needs)
    yield from _clashes_around_the_cut(rules)


def _clashes_around_the_cut(rules: AllSettings) -> Clashes:
    if rules.neighbour_jokers:
        yield from _unmet_needs(rules, "neighbour_jokers", {"wild_ranks": 1})
    if rules.show_marriages:
        yield from _unmet_needs(rules, "show_marriages", {"neighbour_jokers": True})
    if value := next((name for name in _VALUES if getattr(rules, name)), None):
        needs = {"neighbour_jokers": True, "format": "points"}
        yield from _unmet_needs(rules, f"With value cards, {value}", needs)


def _unmet_needs(rules: AllSettings, subject: str, needs: dict[str, object]) -> Clashes:
    for name, needed in needs.items():
        if getattr(rules, name) != needed:
            value = "null" if needed is None else str(needed).lower()
            yield name, f"{subject} needs {name} to be {value}."


def _clashes_in_a_show(rules: AllSettings) -> Clashes:
    sequences, pure = rules.min_sequences, rules.min_pure_sequences
    if pure > sequences:
        detail = f"min_pure_sequences ({pure}) is above min_sequences ({sequences})."
        yield "min_pure_sequences", detail
    if 3 * sequences > rules.hand_size:
        detail = f"A hand_size of {rules.hand_size} cannot hold min_sequences {sequences}"
        yield "min_sequences", f"{detail}, so nobody could ever show."
    elif rules.sequence_of_four and 3 * max(sequences, 1) >= rules.hand_size:
        detail = f"A hand_size of {rules.hand_size} cannot hold min_sequences {sequences}"
        yield "sequence_of_four", f"{detail} with a sequence_of_four, so nobody could ever show."


def _clashes_with_no_cap(rules: AllSettings) -> Clashes:
    if (rules.min_sequences or rules.sequence_of_four) and rules.no_pure_sequence == "full_count":
        yield "max_score", "A full_count is max_score: set one, or no_pure_sequence to card_total."
    if rules.full_count_without_sequences:
        yield "max_score", "full_count_without_sequences charges max_score, so that cannot be null."
    if rules.unsubmitted_hand == "full_count":
        yield "max_score", "An unsubmitted_hand's full_count is max_score, so that cannot be null."
    if rules.format == "deals":
        yield "max_score", "The format deals needs a max_score, which sets the starting chips."
    if not rules.drops_allowed and rules.game == "indian":
        yield "max_score", "Without drops_allowed, leaving costs max_score, so it cannot be null."


def _clashes_in_pool(rules: AllSettings) -> Clashes:
    if rules.first_drop == 0:
        yield (
            "first_drop",
            "The format pool counts the drops left in first drops, so first_drop cannot be 0.",
        )
    if rules.pool_limit is None:
        yield "pool_limit", "The format pool needs a pool_limit."
        return
    for name in ("rejoin_below", "split_min_score", "auto_split_score"):
        if (score := getattr(rules, name)) is not None and score >= rules.pool_limit:
            yield name, f"{name} ({score}) must be below pool_limit ({rules.pool_limit}), or null."
    room = rules.pool_limit - (rules.rejoin_below or rules.pool_limit)
    if 0 < room < rules.rejoin_score_extra:
        detail = f"rejoin_score_extra must be {room} or less, or a rejoin could reach pool_limit."
        yield "rejoin_score_extra", detail
