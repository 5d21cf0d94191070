"""The rules in force, as one frozen value that is known to make sense."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import islice
from typing import Any

from solver.core.inputs import as_whole
from solver.core.refusal import Fault, refuse_all, unknown_name
from solver.rules.all_settings import SETTINGS, AllSettings
from solver.rules.contradictions import contradictions
from solver.rules.setting import Setting
from solver.rules.twenty_one import SpecialShows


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

    @property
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

    @property
    def why_no_point_value(self) -> str | None:
        """A sentence on why this format takes no point value, or None if it takes one."""
        if self.format in ("points", "gin"):
            return None
        return f"{self.format.title()} pays a prize for the game, so a deal has no point_value."

    def why_no_drops(self, players: int) -> str | None:
        """Return a sentence on why so many players may not drop, or None if they may."""
        if not self.drops_allowed:
            return "These rules allow no drops."
        is_short = players == 2 or self.deals in (1, 2)
        if self.format == "deals" and is_short and not self.drops_in_short_deals:
            return "Deals has no drops with two players, or with two deals or one."
        return None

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
