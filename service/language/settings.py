"""The rules in words. The label of each setting is in the catalogue, though the solver holds it."""

from service.language.catalogue import N_, _, named, paragraph
from solver.audit.house_rules import Change
from solver.rules import SETTINGS


def label_of(name: str) -> str:
    return _(SETTINGS[name].about)


def value_in_words(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, str):
        return named(value)
    return _("none") if value is None else str(value)


def help_for(name: str) -> str:
    """The label as a sentence, with what it means to leave the setting unset."""
    if if_null := SETTINGS[name].if_null:
        return _("{label}; unset: {meaning}.", label=label_of(name), meaning=_(if_null))
    return _("{label}.", label=label_of(name))


def say_other_rule(change: Change) -> str:
    setting, value = change
    if value is None:
        message = N_("The ruling would be right under another house rule: {name} left unset.")
    elif value is True:
        message = N_("The ruling would be right under another house rule: {name} turned on.")
    elif value is False:
        message = N_("The ruling would be right under another house rule: {name} turned off.")
    else:
        message = N_("The ruling would be right under another house rule: {name} set to {value}.")
    rule = _(message, name=named(setting), value=value_in_words(value))
    return paragraph(rule, _('That setting says: "{help}"', help=help_for(setting)))
