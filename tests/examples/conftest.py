import os
import shutil

import pytest


@pytest.fixture(scope="session")
def node():
    if not (path := shutil.which("node")):
        missing = "These examples need Node.js 20 or later."
        (pytest.fail if os.environ.get("REQUIRE_NODE") else pytest.skip)(missing)
    return path
