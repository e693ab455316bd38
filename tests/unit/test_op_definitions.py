"""What must hold of every op that pyopt defines."""

from importlib import import_module

import pytest

from pyopt.ir.registry import DIALECTS, definitions_in

PACKAGES = {
    name: dialect.module
    for name, dialect in DIALECTS.items()
    if dialect.module and dialect.module.startswith("pyopt.dialects.")
}


@pytest.mark.parametrize("package", [*PACKAGES.values(), "pyopt.dialects.shaped"])
def test_no_import_hides_a_definition_of_a_dialect(package):
    """At run time, `import *` also brings what a module has imported. Type checkers do not."""
    exported = vars(import_module(package))
    for home in star_imported_by(package):
        for name, item in vars(import_module(home)).items():
            if not name.startswith("_") and getattr(item, "__module__", None) == home:
                assert exported[name] is item, f"{home}.{name}"


def star_imported_by(package):
    with open(import_module(package).__file__) as lines:
        return [line.split()[1] for line in lines if line.endswith(" import *\n")]


@pytest.mark.parametrize("dialect", PACKAGES)
def test_a_dialect_exports_its_ops(dialect):
    package = import_module(PACKAGES[dialect])
    for kind in definitions_in(dialect).values():
        assert getattr(package, kind.__name__) is kind
