"""What pyproject.toml declares, held against what the code and its other dependencies need."""

import sys
import tomllib
from importlib.metadata import packages_distributions, requires

import grimp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def needed_here(lines):
    wanted = map(Requirement, lines or ())
    return {
        canonicalize_name(each.name): each.specifier
        for each in wanted
        if not each.marker or each.marker.evaluate({"extra": ""})
    }


DECLARED = needed_here(PYPROJECT["project"]["dependencies"])
LOWEST = {
    name: bound.version
    for name, bounds in DECLARED.items()
    for bound in bounds
    if bound.operator == ">="
}


def test_every_package_that_the_product_imports_is_declared_with_a_lower_bound():
    graph = grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules}
    others = imported - {*PACKAGES, *sys.stdlib_module_names}
    providers = packages_distributions()
    assert "click" in others
    assert {canonicalize_name(providers[module][0]) for module in others} <= LOWEST.keys()


def test_no_lower_bound_is_one_that_another_dependency_rules_out():
    ruled_out = [
        f"{name} needs {other}{bounds}"
        for name in DECLARED
        for other, bounds in needed_here(requires(name)).items()
        if other in LOWEST and LOWEST[other] not in bounds
    ]
    assert ruled_out == []


def test_pluggy_has_the_wrappers_that_the_sites_plugin_uses():
    assert "1.0.0" not in DECLARED["pluggy"]
