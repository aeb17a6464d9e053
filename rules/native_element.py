"""A native control where the system has a component for it.

## Why
The component carries the system's look, states and accessibility. A native control has none of them.

It counts `button`, `input`, `select`, `textarea` and `dialog`, each only if the system has a current component with one
of the usual names for it. These do not count:

- an input that is hidden, or whose type is not known
- a button that is a backdrop, a card, a thumbnail, a dot or a swatch
- the child that a component styles by `asChild`. A trigger styles none
- an element that takes the component's own classes, as from `buttonVariants()`
- an element with another `role`, a Svelte action, or a class of the library's own

For a button around only an icon, the message names the system's `IconButton` or `ActionIcon` if it has one.

Under `[rules.native-element]`, `elements = ["a", "table"]` adds more, and
`elements = { h1 = "Title" }` names the component.

## Bad
```tsx
export const Save = () => <button>Guardar</button>;
```

## Good
```tsx
import { Button } from "@/components";
export const Save = () => <Button>Guardar</Button>;
```
"""

from collections.abc import Iterator

from dslint.api import Context, NativeElement, Table, Violation, Weight, rule

_BUTTON = ("Button",)
_ICON_BUTTON = ("IconButton", "ActionIcon")
_TEXT = ("TextField", "TextInput", "Input", "InputText", "TextControl")
_CONTROLS = {
    "button": _BUTTON,
    "input": _TEXT,
    "select": ("NativeSelect", "Select", "FormSelect", "SelectControl"),
    "textarea": ("Textarea", "TextArea", "TextareaControl"),
    "dialog": ("Dialog", "Modal"),
}
_BY_TYPE = {
    **dict.fromkeys(("text", "email", "password", "search", "tel", "url"), _TEXT),
    **dict.fromkeys(("submit", "button", "reset"), _BUTTON),
    "number": ("NumberInput", "NumberField", *_TEXT),
    "checkbox": ("Checkbox", "CheckBox", "CheckboxControl"),
    "radio": ("Radio", "RadioButton", "RadioGroup", "RadioControl"),
    "range": ("Slider", "RangeSlider", "RangeControl"),
    "date": ("DatePicker", "DateInput", "DateField"),
}
_OTHERS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), ("Heading", "Title", "Typography")),
    "a": ("Link", "Anchor"),
    "hr": ("Separator", "Divider"),
    "img": ("Image",),
    "p": ("Text", "Paragraph", "Typography"),
}
_OTHER_ROLES = "checkbox link menuitem menuitemcheckbox menuitemradio option radio switch tab treeitem".split()
# Any other component gives its look to the child that it is handed.
_LOOKLESS = ("Trigger", "Close", "Cancel", "Anchor", "Target", "Control", "Link")
_INVISIBLE = {"hidden", "sr-only", "visually-hidden", "opacity-0"}


class Options(Table, frozen=True):
    elements: tuple[str, ...] | dict[str, str] = ()


@rule(Weight.MINOR, options=Options)
def check(context: Context) -> Iterator[Violation]:
    more = context.options(Options).elements
    if isinstance(more, dict):
        added: dict[str, tuple[str, ...]] = {tag: (name,) for tag, name in more.items()}
    else:
        added = {tag: _OTHERS.get(tag, (tag.title(),)) for tag in more if tag not in _CONTROLS}
    stand_ins = _CONTROLS | added
    for element in context.native_elements(stand_ins):
        names = () if context.is_styled_by_system(element) else _names_for(element, stand_ins[element.name])
        component = context.current_component(*names)
        if (
            component is not None
            and f"{component.name.lower()}variants" not in map(str.lower, element.class_calls)
            and not context.does_without(component, element.name)
        ):
            for_icon = context.current_component(*_ICON_BUTTON) if element.is_icon and names == _BUTTON else None
            component = for_icon or component
            hint = f"Use {component.name}, from {context.source_of(component, with_line=False)}."
            yield Violation(element.span, f"<{element.name}> is a native element.", hint, instead=component.name)


def _names_for(element: NativeElement, usual: tuple[str, ...]) -> tuple[str, ...]:
    props = element.props
    classes = (props.get("className") or props.get("class") or "").split()
    # `is` makes it a custom element.
    if element.is_hidden or "hidden" in props or "is" in props:
        return ()
    is_dressed = element.slot_of is not None and not element.slot_of.endswith(_LOOKLESS)
    if element.is_card or props.get("role") in _OTHER_ROLES or is_dressed:
        return ()
    # A Svelte action cannot go on a component, and what covers its whole parent is a backdrop.
    if any(name.startswith("use:") for name in props) or (element.name == "button" and "inset-0" in classes):
        return ()
    if element.name == "button" and element.is_dot:
        return ()
    # `hidden md:flex` is shown on wide screens.
    if not _INVISIBLE.isdisjoint(classes) and not any(":" in each for each in classes):
        return ()
    if element.name != "input":
        return usual
    kind = props.get("type", None if element.is_open else "text")
    names = _BY_TYPE.get((kind or "").lower(), ())
    return usual if names is _TEXT else names
