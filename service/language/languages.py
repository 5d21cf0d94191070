"""The languages on offer: those that ship, with an operator's own catalogues laid over them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError

from service.language.catalogue import ENGLISH, Language
from solver.errors import Refusal, listed, quoted

TEMPLATE = Path(__file__).with_name("messages.pot")
CATALOGUES = Path(__file__).with_name("catalogues")
SHIPPED = (ENGLISH.code, *sorted(path.stem for path in CATALOGUES.glob("*.mo")))


@dataclass(frozen=True)
class Languages:
    own: Mapping[str, bytes] = field(default_factory=dict)  # Compiled catalogues, by code.

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys((*SHIPPED, *self.own)))

    def get(self, asked: str | None) -> Language:
        """Return a language by its code, or with None, English as the operator words it."""
        if asked is None and not self.own:
            return ENGLISH
        plain = ENGLISH.code if asked is None else asked.replace("_", "-").lower()
        for code in self.codes:
            if code.lower() == plain:
                return _load(code, self.own.get(code))
        detail = f"There is no language {quoted(asked)}. The known ones are {listed(self.codes)}."
        raise Refusal("unknown_language", detail)


@lru_cache(maxsize=64)
def _load(code: str, own: bytes | None) -> Language:
    """A message comes from the operator's catalogue, else from ours, else it stays in English."""
    ours = CATALOGUES / f"{code.partition('-')[0]}.mo"
    layers = [layer for layer in (own, ours.read_bytes() if ours.exists() else None) if layer]
    if not layers:
        return ENGLISH
    messages = NullTranslations()
    for layer in layers:
        messages.add_fallback(GNUTranslations(BytesIO(layer)))
    return Language(code, locale_of(code), messages, sha256(b"".join(layers)).hexdigest())


def name_of(code: str) -> str:
    locale = locale_of(code)
    if locale is ENGLISH.locale:
        return "English" if code == ENGLISH.code else code
    return locale.english_name or code


def locale_of(code: str) -> Locale:
    """A language that CLDR does not know has English lists, amounts and dates."""
    try:
        return ENGLISH.locale if code == ENGLISH.code else Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return ENGLISH.locale
