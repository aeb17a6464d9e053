"""What other libraries, or other versions of one, call the same component or prop."""

import re
from collections.abc import Iterator
from itertools import product

# The names in a group stand for one thing.
_COMPONENTS = """Dialog Modal AlertDialog; Drawer Sheet; Menu DropdownMenu; Tabs Tab; Collapsible Collapse
    ; Separator Divider; TextField TextInput Input; Badge Tag Chip; Text Typography
    ; ProgressCircle CircularProgress; Field FormControl; CardContent CardBody Card.Body"""
_PARTS = """Backdrop Overlay; CloseTrigger CloseButton Close; Trigger ItemTrigger Target Button
    ; Content ItemContent Panel; Indicator ItemIndicator Icon; Separator Divider; ErrorText ErrorMessage"""
# No flat TableHeader or TableHead is offered: each is a section in one library and a cell in another.
_ONE_WAY = {
    "Tab": "Tabs.Trigger Tabs.Tab TabsTrigger",
    "TabsTrigger": "Tabs.Tab Tab",
    "TabsContent": "Tabs.Panel TabPanel",
    "TabPanels": "Tabs.ContentGroup",
    "MenuList": "Menu.Content Menu.Dropdown DropdownMenuContent",
    "FormLabel": "Field.Label FieldLabel Label",
    "FormHelperText": "Field.HelperText",
    "FormErrorMessage": "Field.ErrorText FieldError",
    "Heading": "Title Typography",
    "Title": "Heading Typography",
    "Spinner": "Loader CircularProgress Loading",
    "Loader": "Spinner CircularProgress Loading",
    "Thead": "Table.Header Table.Thead",
    "Tbody": "Table.Body Table.Tbody TableBody",
    "Tfoot": "Table.Footer Table.Tfoot TableFooter",
    "Tr": "Table.Row Table.Tr TableRow",
    "Th": "Table.ColumnHeader Table.Th",
    "Td": "Table.Cell Table.Td TableCell",
}
PROPS = {
    "spacing": ("gap",),
    "weight": ("fw",),
    "leftIcon": ("leftSection", "startIcon"),
    "rightIcon": ("rightSection", "endIcon"),
    "noOfLines": ("lineClamp",),
    "isTruncated": ("truncate",),
    "textColor": ("color",),
    "divider": ("separator",),
}


def _alike(name: str, groups: str) -> list[str]:
    return [name, *next((names for group in groups.split(";") if name in (names := group.split())), ())]


def other_names(name: str) -> Iterator[str]:
    """The likeliest first. A part is spelt both as `Menu.Trigger` and as `MenuTrigger`."""
    if name in _ONE_WAY:
        yield from _ONE_WAY[name].split()
        return
    yield from _alike(name, _COMPONENTS)[1:]
    for cut in (match.start() for match in re.finditer(r"(?<=[a-z])[A-Z]", name)):
        for family, part in product(_alike(name[:cut], _COMPONENTS), _alike(name[cut:], _PARTS)):
            yield from (f"{family}.{part}", family + part)
