"""Refuses a check that names what the system does not have, since it could never fire."""

from dslint.model.components import Component
from dslint.model.errors import DslintError
from dslint.model.selectors import Attribute, Name, Pseudo, Step, steps_in
from dslint.model.words import did_you_mean, nearest
from dslint.model.written import WrittenRule
from dslint.project.project import Project
from dslint.project.uses import prop_api
from dslint.resolve.packages import split_specifier

_COMMON_TAGS = "a button dialog div form h1 hr img input label li option p select span svg table textarea ul".split()


def validate(rule: WrittenRule, project: Project) -> None:
    assert rule.check
    for key in ("never", "select", "per"):
        for step in steps_in(getattr(rule.check, key)):
            if fault := _fault_in(step, project):
                raise DslintError.at(rule.path, rule.keys[key][1], fault)


def _fault_in(step: Step, project: Project) -> str | None:
    name = next((test.name for test in step.tests if isinstance(test, Name)), None)
    if name is None or "-" in name:
        return None
    catalog = project.catalog
    if name[0].islower():
        if project.apis.plain.dom_props(name):
            return None
        return f"There is no element {name}.{did_you_mean(name, [*catalog.names(), *_COMMON_TAGS])}"
    component = catalog.find(name)
    if component is not None:
        return next(
            filter(
                None,
                (
                    _misspelt_prop(test, component, project)
                    for test in step.tests
                    if isinstance(test, Attribute | Pseudo)
                ),
            ),
            None,
        )
    packages = project.modules.resolver.packages
    if any(packages.find(project.root, split_specifier(each)[0]) is None for each in project.system.packages):
        return None
    owner = catalog.find(name.rpartition(".")[0]) if "." in name else None
    if owner is not None and owner.api.open and not owner.api.parts:
        return None
    parts = [f"{owner.name}.{part}" for part in owner.api.parts] if owner else []
    return f"The system has no component {name}.{did_you_mean(name, [*parts, *catalog.names()])}"


def _misspelt_prop(test: Attribute | Pseudo, component: Component, project: Project) -> str | None:
    """A rule may forbid a prop or a value that does not exist, so only a near miss is refused."""
    api, name = component.api, test.name if isinstance(test, Attribute) else test.argument
    if name and not api.open and name not in api.props:
        meant = nearest(name, api.own, 1) if len(name) > 3 else None
        return meant and f"{component.name} has no prop {name}. Did you mean {meant}?"
    if isinstance(test, Attribute) and test.operator == "=" and len(test.value) > 3 and not test.ignore_case:
        prop = prop_api(component, name, project.components)
        if prop.rejects(test.value) and prop_api(component, name, project.components, augmented=True).rejects(
            test.value
        ):
            meant = nearest(test.value, [each for each in prop.values if isinstance(each, str)], 1)
            return meant and f"{component.name} has no {name} {test.value}. Did you mean {meant}?"
    return None
