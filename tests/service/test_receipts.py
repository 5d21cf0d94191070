import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from joserfc import jws
from joserfc.errors import ExceededSizeError
from joserfc.jwk import KeySet

import service
from service import keys, receipts
from service.config import with_house_variants
from service.limits import MAX_BODY_BYTES, MAX_EVENTS, MAX_ID_LENGTH
from service.operations import WITH_RECEIPTS
from service.stored_receipts import verify_receipt
from solver import VARIANTS
from tests.support.client import GAME, SPOILT, VALID, VALIDATE, VERIFY, Client, without
from tests.support.contract import EXAMPLES, ROOT
from tests.support.matches import game, won

KEY = Ed25519PrivateKey.generate()
SIGNER = Client(signing_key=KEY)
KEPT = ROOT / "tests" / "stored" / "receipts"


def receipt_for(body, path=VALIDATE, client=SIGNER):
    return client.answer(f"{path}?receipt=true", body)["receipt"]


def check(token, client=SIGNER):
    answer = client.answer(VERIFY, {"receipt": token})
    assert (answer["contents"] is not None) == answer["authentic"]
    assert (answer["reason"] is None) == answer["reproduced"]
    return answer["authentic"], answer["reproduced"]


def encoded(value):
    return urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


def contents_of(token):
    return json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))


def signed(contents, key=KEY, algorithm="EdDSA", **header):
    header = {"kid": keys.key_id(KEY.public_key()), "typ": receipts.TYPE} | header
    return jwt.PyJWS().encode(json.dumps(contents).encode(), key, algorithm, header)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        each
        for each in EXAMPLES
        if each[0] in {operation.path for operation in WITH_RECEIPTS.values()}
    ],
)
def test_a_receipt_holds_the_answer_and_reproduces_it(path, body):
    answer = SIGNER.answer(f"{path}?receipt=true", body)
    assert check(answer["receipt"]) == (True, True)
    contents = contents_of(answer["receipt"])
    assert (
        contents["answer"] == without(answer, "receipt") == SIGNER.answer(path, contents["request"])
    )


@pytest.mark.parametrize("name", WITH_RECEIPTS)
def test_the_receipts_that_users_hold_verify_for_ever(name):
    """Never make these files again. A new format adds a folder."""
    folder = KEPT / "format-1"
    verifier = Client(other_keys=keys.read_public_keys((folder / "jwks.json").read_bytes()))
    token = (folder / f"{name}.jws").read_text()
    assert check(token, verifier) == (True, True)
    assert contents_of(token)["operation"] == name


@pytest.mark.parametrize(
    "file",
    sorted(KEPT.glob("format-1-*/*.jws")),
    ids=lambda file: f"{file.parent.name}/{file.stem}",
)
def test_so_do_those_of_the_other_games(file):
    verifier = Client(other_keys=keys.read_public_keys((file.parent / "jwks.json").read_bytes()))
    assert check(file.read_text(), verifier) == (True, True)


def test_the_request_is_in_standard_spelling_beside_every_setting():
    contents = contents_of(
        receipt_for({"wild_joker": "h7", "groups": "ah,2♥,h3|5c 6c 🃏|9s 9h 9d|ks kh kd kc"})
    )
    groups = [group.split() for group in VALID["groups"]]
    assert contents["request"] == {"variant": "points", "wild_joker": "7H", "groups": groups}
    assert contents["rules"] == VARIANTS["points"].settings()


def test_a_receipt_stands_alone_when_its_house_variant_is_edited_or_gone():
    def house(text):
        return Client(signing_key=KEY, variants=with_house_variants(text.encode()))

    token = receipt_for(SPOILT | {"variant": "club"}, client=house("[club]\nauto_arrange = true"))
    assert contents_of(token)["answer"]["valid"]
    assert check(token, house("[club]\nauto_arrange = false")) == check(token) == (True, True)


def test_a_retired_key_still_verifies_and_an_unknown_one_does_not():
    token, new = receipt_for(VALID), Ed25519PrivateKey.generate()
    retired = keys.read_public_keys(SIGNER.get("/.well-known/jwks.json").data)
    rotated = Client(signing_key=new, other_keys=retired)
    assert check(token, rotated) == (True, True)
    assert len(rotated.get("/.well-known/jwks.json").json["keys"]) == 2
    assert check(token, Client(signing_key=new)) == (False, False)


@pytest.mark.slow
def test_changing_any_one_character_makes_it_fail():
    token, known = receipt_for(VALID), keys.by_id([KEY.public_key()])
    changed = [
        token[:at] + ("B" if char == "A" else "A") + token[at + 1 :]
        for at, char in enumerate(token)
    ]
    # The last character has spare bits, so several letters decode to the same signature.
    changed += [
        token[:-1] + chr(ord(token[-1]) + 1),
        token + "=",
        token + "A",
        token[:-1],
        token + ".",
    ]
    assert not any(verify_receipt(each, known)["authentic"] for each in changed)


def test_only_eddsa_under_a_configured_key_is_accepted():
    contents, stranger = contents_of(receipt_for(VALID)), Ed25519PrivateKey.generate()
    assert check(signed(contents)) == (True, True)
    own_key = keys.jwks(keys.by_id([stranger.public_key()]))["keys"][0]
    signature = receipt_for(VALID).rpartition(".")[2]
    forgeries = [
        signed(contents, None, "none"),
        signed(contents, KEY.public_key().public_bytes_raw(), "HS256"),
        signed(contents, stranger),
        signed(contents, stranger, kid=own_key["kid"], jwk=own_key),
        signed(contents, typ="JWT"),
        signed(contents, padding=[[]] * 1000),
        *(
            f"{encoded(header)}.e30.{signature}"
            for header in ([], {"kid": []}, {}, {"crit": 1, "b64": False})
        ),
        f"{encoded({'kid': keys.key_id(KEY.public_key()), 'alg': []})}.e30.{signature}",
        *("", "..", "é.é.é", "\ud800"),
    ]
    assert [check(each) for each in forgeries] == [(False, False)] * len(forgeries)


def test_other_verdicts_are_not_reproduced_but_other_wording_is():
    contents = contents_of(receipt_for(SPOILT))
    answer = contents["answer"]
    reworded = answer | {"reasons": [], "best": answer["best"] | {"groups": []}}
    assert check(signed(contents | {"answer": reworded})) == (True, True)
    assert check(signed(contents | {"answer": answer | {"penalty": 40}})) == (True, False)
    assert check(signed(contents | {"format": 2})) == (True, False)


@pytest.mark.filterwarnings("ignore:EdDSA is deprecated")
def test_a_second_jose_library_verifies_it_from_the_key_set():
    published = SIGNER.get("/.well-known/jwks.json").json
    key_set = KeySet.import_key_set(published)
    opened = jws.deserialize_compact(receipt_for(VALID), key_set, algorithms=["EdDSA"])
    assert json.loads(opened.payload)["answer"]["valid"]
    assert opened.headers()["kid"] == key_set.keys[0].thumbprint()
    assert "d" not in published["keys"][0]


NEWER = Client(signing_key=KEY, signing_algorithm="Ed25519")


def test_the_operator_chooses_the_algorithms_name_and_either_verifies_anywhere():
    old, new = receipt_for(VALID), receipt_for(VALID, client=NEWER)
    assert [jwt.get_unverified_header(each)["alg"] for each in (old, new)] == ["EdDSA", "Ed25519"]
    assert {check(each, client) for each in (old, new) for client in (SIGNER, NEWER)} == {
        (True, True)
    }
    renamed = new.partition(".")[0] + old[old.index(".") :]
    assert check(renamed) == (False, False)
    assert SIGNER.get("/.well-known/jwks.json").json["keys"][0]["alg"] == "EdDSA"


@pytest.mark.filterwarnings("ignore:EdDSA is deprecated")
@pytest.mark.parametrize("issuer", [SIGNER, NEWER], ids=["EdDSA", "Ed25519"])
def test_the_manuals_code_opens_a_large_receipt_from_before_or_after_a_change_of_name(issuer):
    [code] = re.findall(
        r"```python\n(from joserfc.*?)```", (ROOT / "docs/disputes.md").read_text(), re.S
    )
    long_game = game("ab", *[won("a", b=2)] * 1000, rules={"pool_limit": 2000})
    names = {
        "receipt": receipt_for(long_game, GAME, issuer),
        "keys": NEWER.get("/.well-known/jwks.json").json,
    }
    with pytest.raises(ExceededSizeError):
        jws.deserialize_compact(
            names["receipt"], KeySet.import_key_set(names["keys"]), ["EdDSA", "Ed25519"]
        )
    exec(code, names)
    assert json.loads(names["payload"])["answer"]["payouts"] == {"a": "50.00"}


def test_the_algorithm_comes_from_the_environment(monkeypatch, tmp_path, cli):
    keys.create_key_file(file := tmp_path / "key.pem")
    monkeypatch.setenv("RUMMY_SIGNING_KEY_FILE", str(file))
    monkeypatch.setenv("RUMMY_SIGNING_ALGORITHM", "Ed25519")
    token = service.call("validate", VALID, receipt=True)["receipt"]
    assert jwt.get_unverified_header(token)["alg"] == "Ed25519"
    assert cli("verify", "-", input=token).exit_code == 0
    assert "alg" not in json.loads(cli("jwks", file).stdout)["keys"][0]
    monkeypatch.setenv("RUMMY_SIGNING_ALGORITHM", "HS256")
    refused = cli("jwks", file)
    assert (refused.exit_code, "takes EdDSA or Ed25519, not 'HS256'" in refused.stderr) == (2, True)


def test_with_no_key_a_receipt_is_an_error_that_says_how_to_make_one():
    response = Client().post(f"{VALIDATE}?receipt=true", VALID)
    assert (response.status_code, response.json["errors"][0]["code"]) == (422, "no_signing_key")
    assert "rummy-referee keygen" in response.json["detail"]


def test_the_largest_request_gets_a_receipt_that_can_be_verified():
    """A game's answer repeats its ids the most, so this fills the body with the longest."""
    winner, *losers = players = [letter * MAX_ID_LENGTH for letter in "abcdef"]
    event = {"type": "deal", "winner": winner, "points": dict.fromkeys(losers, 2)}
    game = {
        "variant": "pool_101",
        "rules": {"pool_limit": 9999},
        "entry_fee": "1",
        "players": players,
    }
    body = json.dumps(game | {"events": [event] * MAX_EVENTS})
    assert len(body) > 0.8 * MAX_BODY_BYTES
    token = SIGNER.http.post(f"{GAME}?receipt=true", data=body).json["receipt"]
    assert len(token) > 3 * MAX_BODY_BYTES
    assert SIGNER.http.post(VERIFY, json={"receipt": token}).json["reproduced"]
