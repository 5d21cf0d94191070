import pytest

from service import create_app
from service.config import ConfigError, usable_cores, with_house_variants
from solver import VARIANTS
from tests.support.client import SPOILT, VALID, VALIDATE, Client
from tests.support.contract import POSTS, ROOT


@pytest.fixture
def with_variants(tmp_path, monkeypatch):
    def start(text, encoding="utf-8"):
        (tmp_path / "house.toml").write_text(text, encoding)
        monkeypatch.setenv("RUMMY_VARIANTS_FILE", str(tmp_path / "house.toml"))
        return Client(create_app())

    return start


def listed(client):
    return {each["name"]: each for each in client.get("/v1/variants").json["variants"]}


def test_every_variant_is_listed_with_settings_that_make_it_again(api):
    assert list(listed(api)) == list(VARIANTS)
    pool = listed(api)["pool_201"]
    assert api.answer(VALIDATE, VALID | {"rules": pool["rules"]})["ruleset"] == pool["ruleset"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_house_variant_is_used_and_a_request_may_override_it(with_variants, encoding):
    house = with_variants("[club]\nauto_arrange = true\n", encoding)
    assert house.answer(VALIDATE, SPOILT | {"variant": "club"})["valid"]
    assert not house.answer(
        VALIDATE, SPOILT | {"variant": "club", "rules": {"auto_arrange": False}}
    )["valid"]


def test_the_variant_files_that_operators_hold_load_for_ever(with_variants):
    """Never edit this file."""
    house = listed(
        with_variants((ROOT / "tests" / "stored" / "variants" / "format-1.toml").read_text())
    )
    club = VARIANTS["pool_101"].settings() | {"first_drop": 25, "rejoin_below": None, "ace": "low"}
    assert (house["club_101"]["built_in"], house["club_101"]["rules"]) == (False, club)
    assert house["club-friendly"]["rules"] == club | {"auto_arrange": True}
    assert house["plain"]["rules"] == VARIANTS["points"].settings()


def test_an_operators_table_wins_over_a_later_built_in_variant():
    variants = with_house_variants(b"[ten_card]\nfirst_drop = 11\n[mine]\nbase = 'ten_card'")
    listed = {
        each["name"]: each
        for each in Client(variants=variants).get("/v1/variants").json["variants"]
    }
    assert (listed["ten_card"]["built_in"], listed["mine"]["rules"]["hand_size"]) == (False, 13)


def test_the_example_rule_books_load():
    example = with_house_variants((ROOT / "docs" / "variants.example.toml").read_bytes())
    assert len(example) == len(VARIANTS) + 4


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[club]\nfirst_dorp = 20", "club.first_dorp: .*'first_drop'"),
        ("[club]\nfirst_drop = 20.5", "club.first_drop: .*whole number"),
        ("[club]\nfirst_drop = 2026-01-01", "club.first_drop: .*whole number"),
        ("[club]\nbase = 'pool101'", "club.base: .*'pool_101'"),
        ("[club]\nbase = 'pool_101'\nfirst_drop = 0", "club.first_drop: "),
        ("['my club']", "my club: A name is"),
        ("first_drop = 20", "first_drop: Settings go in a table"),
        ("[club]\ndecks = 2\ndecks = 3", "line 3.*decks = 3"),
    ],
)
def test_a_mistake_in_the_variants_stops_the_start_and_names_the_key(with_variants, text, said):
    with pytest.raises(ConfigError, match=said):
        with_variants(text)


def test_a_house_variant_takes_the_place_of_a_built_in_one_of_its_name():
    assert with_house_variants(b"[points]\nfirst_drop = 20")["points"].first_drop == 20


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("RUMMY_API_KEYS", value) for value in ("", " ", ",", "secret,", "sec ret")),
        ("RUMMY_API_KEY", "secret"),
        ("RUMMY_CURENCY", "INR"),
        ("RUMMY_LANGUAGE_DIR", "."),
        ("RUMMY_ALLOW_ANONYMOUS", "no"),
        ("RUMMY_VARIANTS_FILE", "missing.toml"),
        ("RUMMY_SIGNING_KEY_FILE", ""),
        ("RUMMY_SIGNING_KEY_FILE", "missing.pem"),
        ("RUMMY_SIGNING_KEY_FILE", __file__),
        ("RUMMY_SIGNING_KEY_FILE", "-----BEGIN PRIVATE KEY-----secret"),
        ("RUMMY_PUBLIC_KEYS_FILE", str(ROOT / "README.md")),
    ],
)
def test_an_empty_or_unreadable_setting_stops_the_start_and_shows_no_secret(
    monkeypatch, name, value
):
    monkeypatch.setenv(name, value)
    with pytest.raises(ConfigError, match=name) as error:
        create_app()
    assert "secret" not in str(error.value)


def test_the_variables_that_kubernetes_adds_are_left_alone(monkeypatch):
    monkeypatch.setenv("RUMMY_REFEREE_SERVICE_HOST", "rummy-referee")
    assert Client(create_app()).get("/readyz").status_code == 200


def status_as(host):
    return create_app().test_client().get("/v1/variants", headers={"Host": host}).status_code


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:80", "desk.localhost", "127.0.0.2:8000", "[::1]:8000"]
)
def test_with_no_keys_a_loopback_name_is_answered(host):
    assert status_as(host) == 200


@pytest.mark.parametrize(
    "host", ["example.com", "localhost.example.com", "notlocalhost", "10.0.0.1", "[::2]", "[", ""]
)
def test_with_no_keys_no_other_name_is_answered(host):
    assert status_as(host) == 400


def test_keys_or_the_operators_word_open_every_name(monkeypatch):
    monkeypatch.setenv("RUMMY_ALLOW_ANONYMOUS", "true")
    assert status_as("referee.example") == 200
    monkeypatch.setenv("RUMMY_ALLOW_ANONYMOUS", "false")
    monkeypatch.setenv("RUMMY_API_KEYS", "key")
    assert status_as("referee.example") == 401


def test_a_misspelt_parameter_is_refused_on_every_route_of_the_api(api):
    assert api.get("/v1/variants?langauge=hi").json["errors"][0]["code"] == "unknown_parameter"
    assert api.refusal("/v1/receipts/verify?langauge=hi", {})[1] == "unknown_parameter"


@pytest.fixture
def locked(monkeypatch):
    monkeypatch.setenv("RUMMY_API_KEYS", "old-key, new-key")
    return Client(create_app())


@pytest.mark.parametrize("header", ["Bearer old-key", "bearer new-key"])
def test_any_of_the_keys_opens_the_door(locked, header):
    assert locked.post(VALIDATE, VALID, headers={"Authorization": header}).status_code == 200


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer old", "Bearer old-key, new-key", "Basic old-key", "Bearer é"]
)
def test_nothing_else_does(locked, header):
    responses = [locked.post(path, {}, headers={"Authorization": header}) for path in POSTS]
    responses.append(locked.get("/v1/variants", headers={"Authorization": header}))
    assert {(each.status_code, each.headers["WWW-Authenticate"]) for each in responses} == {
        (401, 'Bearer realm="Rummy Referee"')
    }


@pytest.mark.parametrize(
    "path", ["/", "/docs", "/healthz", "/readyz", "/metrics", "/.well-known/jwks.json"]
)
def test_what_is_outside_v1_needs_no_key(locked, path):
    assert locked.get(path).status_code == 200


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000\n"}, 64),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu.max": "10000 100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
        ({"cpu/cpu.cfs_quota_us": "300000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 3),
        ({"own": "0::/a/b", "a/b/cpu.max": "max 100000", "a/cpu.max": "200000 100000"}, 2),
        ({"own": "0::/a/b", "a/b/cpu.max": "300000 100000", "cpu.max": "800000 100000"}, 3),
        ({"own": "0::/a", "other/cpu.max": "100000 100000"}, 64),
        (
            {
                "own": "1:cpu,cpuacct:/a",
                "cpu/a/cpu.cfs_quota_us": "4",
                "cpu/a/cpu.cfs_period_us": "1",
            },
            4,
        ),
    ],
)
def test_the_cores_follow_the_containers_limit_and_not_the_host(
    tmp_path, monkeypatch, files, cores
):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path, tmp_path / "own") == cores
