import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import HealthCheck, settings

from service.cli import main
from tests.support.client import Client

_PATIENT = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("quick", max_examples=200, derandomize=True, **_PATIENT)
settings.register_profile("glance", max_examples=10, derandomize=True, **_PATIENT)
settings.register_profile("long", max_examples=5_000, derandomize=False, **_PATIENT)
settings.register_profile("fuzz", max_examples=60_000, derandomize=False, **_PATIENT)
settings.load_profile("quick")

_SERVED = Path(__file__).parent / "service" / "server"


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    for item in items:
        uses = set(getattr(item, "fixturenames", ()))
        if uses & {"server", "browser"} or item.path.is_relative_to(_SERVED):
            item.add_marker("server")


@pytest.fixture(scope="session", autouse=True)
def _no_settings_from_the_shell():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("RUMMY_")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def api():
    return Client(signing_key=Ed25519PrivateKey.generate())


@pytest.fixture
def cli():
    def run(*arguments, **options):
        return CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )

    return run
