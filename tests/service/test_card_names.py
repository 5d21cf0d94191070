"""A platform's own names for its cards, from RUMMY_CARD_NAMES_FILE."""

import pytest

import service
from service.config import ConfigError
from service.keys import create_key_file
from tests.support.client import VALID, VALIDATE, VERIFY, Client


@pytest.fixture
def named(tmp_path, monkeypatch):
    def start(text):
        (tmp_path / "names.toml").write_text(text)
        monkeypatch.setenv("RUMMY_CARD_NAMES_FILE", str(tmp_path / "names.toml"))
        return Client(service.create_app())

    create_key_file(tmp_path / "key.pem")
    monkeypatch.setenv("RUMMY_SIGNING_KEY_FILE", str(tmp_path / "key.pem"))
    return start


NAMES = '"j" = "JK"\n"S_14_0_1" = "AS"\n"17" = "5D"\n"7" = "2C"\n"10" = "3C"\n"AH" = "AH"'
ACES_WILD = "3D 4D 17 | 5C 6C S_14_0_1 | 9S 9H j | KS KH KD KC"


def test_a_platforms_own_names_are_read_first_by_every_route_and_command(api, named, cli):
    platform = named(NAMES)
    groups = [["3D", "4D", 17], *ACES_WILD.split("|")[1:]]
    for hand in ({"groups": groups}, {"text": ACES_WILD}):
        assert platform.post(VALIDATE, hand | {"wild_joker": "j"}).json["valid"]
    assert api.refusal(VALIDATE, VALID | {"wild_joker": "j"}) == ("#/wild_joker", "ambiguous_text")
    assert cli("check", ACES_WILD, "--wild", "j").exit_code == 0
    assert cli("audit", "-", input=f"wild_joker,hand,valid\nj,{ACES_WILD},yes\n").exit_code == 0
    assert service.call("validate", {"wild_joker": "j", "text": ACES_WILD})["valid"]
    typed = "8 of hearts, 9 of hearts, 10 of hearts | 5C 6C JK | 9S 9H 9D | KS KH KD KC"
    assert platform.answer(VALIDATE, {"wild_joker": "2H", "text": typed})["valid"]


def test_a_receipt_verifies_with_another_names_file_or_none(named):
    hand = {"wild_joker": {"rank": "7"}, "text": "AH 2H 3H | 5C 6C 7S | 9S 9H j | KS KH KD KC"}
    answer = named(NAMES).answer(f"{VALIDATE}?receipt=true", hand)
    assert answer["valid"]
    for text in (NAMES, "", '"j" = "JS"'):
        assert named(text).answer(VERIFY, {"receipt": answer["receipt"]})["reproduced"]


@pytest.mark.parametrize(
    "text", ['"AS" = "KD"', '"x" = "1X"', '"x" = 3', 'S.1 = "AS"', '"" = "AS"']
)
def test_a_mistake_in_the_names_stops_the_start(named, text):
    with pytest.raises(ConfigError, match="RUMMY_CARD_NAMES_FILE"):
        named(text)
