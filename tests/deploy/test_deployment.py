"""The image and the manifests, offline: what an API server would accept even if it were wrong."""

import json
import re
import tomllib
from pathlib import PurePosixPath

import kubernetes_validate
import pytest
import yaml
from packaging.requirements import Requirement

from service import ENGINE
from service.config import VARIABLES, with_house_variants
from service.server.master import gunicorn_options
from tests.support.client import AUDIT, VALID, VALIDATE, Client
from tests.support.contract import ROOT

BASE, MONITORING = ROOT / "k8s" / "base", ROOT / "k8s" / "overlays" / "monitoring"
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def load(path):
    return yaml.safe_load(path.read_text())


TEMPLATE = load(BASE / "deployment.yaml")["spec"]["template"]
POD = TEMPLATE["spec"]
[CONTAINER] = POD["containers"]


@pytest.mark.parametrize("name", load(BASE / "kustomization.yaml")["resources"])
def test_a_manifest_fits_the_kubernetes_schema(name):
    assert kubernetes_validate.validate(load(BASE / name), "1.37", strict=True) == "1.37"


def test_every_selector_finds_the_pods():
    selectors = [
        load(BASE / "service.yaml")["spec"]["selector"],
        load(BASE / "disruption-budget.yaml")["spec"]["selector"]["matchLabels"],
        load(BASE / "network-policy.yaml")["spec"]["podSelector"]["matchLabels"],
        load(MONITORING / "network-policy.yaml")["spec"]["podSelector"]["matchLabels"],
    ]
    assert selectors == [TEMPLATE["metadata"]["labels"]] * 4
    monitor = load(MONITORING / "service-monitor.yaml")["spec"]
    assert monitor["selector"]["matchLabels"] == load(BASE / "service.yaml")["metadata"]["labels"]


def test_the_probes_and_the_service_reach_the_port_that_the_image_listens_on(api):
    [port] = CONTAINER["ports"]
    assert f"RUMMY_BIND=0.0.0.0:{port['containerPort']}" in DOCKERFILE
    assert load(BASE / "service.yaml")["spec"]["ports"][0]["targetPort"] == port["name"]
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        assert CONTAINER[probe]["httpGet"]["port"] == port["name"]
        assert api.get(CONTAINER[probe]["httpGet"]["path"]).status_code == 200


def test_it_runs_as_the_images_user_on_a_read_only_root():
    assert "USER {runAsUser}:{runAsGroup}\n".format(**POD["securityContext"]) in DOCKERFILE
    assert POD["securityContext"]["runAsUser"] > 0
    assert CONTAINER["securityContext"]["readOnlyRootFilesystem"]
    assert load(BASE / "kustomization.yaml")["images"][0]["newTag"] == ENGINE


def test_the_pause_and_the_drain_fit_in_the_grace_period():
    pause = CONTAINER["lifecycle"]["preStop"]["sleep"]["seconds"]
    drain = gunicorn_options("", 1, 1)["graceful_timeout"]
    assert pause + drain < POD["terminationGracePeriodSeconds"]


def test_every_setting_is_real_and_its_file_is_mounted():
    mounts = {mount["name"]: mount["mountPath"] for mount in CONTAINER["volumeMounts"]}
    [generated] = load(BASE / "kustomization.yaml")["configMapGenerator"]
    files = {
        PurePosixPath(mounts["keys"], item["path"]) for item in POD["volumes"][0]["secret"]["items"]
    }
    files |= {PurePosixPath(mounts["variants"], name) for name in generated["files"]}
    assert {each["name"] for each in CONTAINER["env"]} <= set(VARIABLES)
    assert {PurePosixPath(each["value"]) for each in CONTAINER["env"] if "value" in each} == files
    assert "club_101" in with_house_variants((BASE / "variants.toml").read_bytes())


def test_the_alerts_and_the_dashboard_use_only_metrics_and_labels_that_exist():
    client = Client()
    client.post(VALIDATE, VALID)
    client.post(AUDIT, {"hand": VALID, "ruling": {"valid": True}})
    scraped = client.get("/metrics").text
    queries = [
        rule["expr"] for rule in load(MONITORING / "alerts.yaml")["spec"]["groups"][0]["rules"]
    ]
    panels = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
    queries += [target["expr"] for panel in panels for target in panel["targets"]]
    used = [(metric, query) for query in queries for metric in re.findall(r"rummy_\w+", query)]
    assert len(used) > 10
    for metric, query in used:
        [series, *_] = re.findall(rf"^{metric}([{{ ].*)", scraped, re.M)
        named = re.findall(r"(\w+)=~?\"", query) + re.findall(
            r"\w+", " ".join(re.findall(r"by \((.*?)\)", query))
        )
        assert set(named) <= set(re.findall(r"(\w+)=", series))


def test_a_default_kube_prometheus_stack_selects_the_monitor_and_the_rules():
    for name in ("service-monitor.yaml", "alerts.yaml"):
        assert load(MONITORING / name)["metadata"]["labels"] == {"release": "kube-prometheus-stack"}


@pytest.mark.parametrize(
    ("name", "extras"), [("run.txt", []), ("full.txt", ["parquet", "screen", "cluster"])]
)
def test_the_images_pins_satisfy_the_project_and_all_have_hashes(name, extras):
    text = (ROOT / "requirements" / name).read_text()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    more = [each for extra in extras for each in project["optional-dependencies"][extra]]
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.M))
    for needed in map(Requirement, project["dependencies"] + more):
        assert pins[needed.name] in needed.specifier
    assert len(re.findall(r"==.*\\\n +--hash=sha256:", text)) == text.count("==") - text.count(
        " == "
    )
    assert "://" not in text
