"""Every setting in one class, before anything checks that they make sense together."""

from dataclasses import dataclass
from functools import cached_property

from solver.rules.formats import CallingOff, DealsSettings, PoolSettings
from solver.rules.gin import GinSettings
from solver.rules.hands import Melds, Shows
from solver.rules.play import Drops, Turns
from solver.rules.prices import Prices
from solver.rules.setting import Setting, declared_in
from solver.rules.table import TheCards, TheGame
from solver.rules.twenty_one import SpecialShows, ValueCards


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
