"""What dslint knows about packages by name."""

import re

UI_PACKAGES = frozenset(
    """@adobe/react-spectrum @blueprintjs/core @carbon/react @chakra-ui/react @cloudscape-design/components
    @elastic/eui @fluentui/react @fluentui/react-components @heroui/react @mantine/core @material-ui/core @medusajs/ui
    @mui/joy @mui/material @nextui-org/react @patternfly/react-core @primer/react @radix-ui/themes
    @react-spectrum/s2 @shopify/polaris @tremor/react @twilio-paste/core @wordpress/components antd
    carbon-components-react flowbite-react grommet primereact react-bootstrap rsuite semantic-ui-react""".split()
)
COMPONENT_PACKAGE = re.compile(r"(?:^|[/-])(?:ui|design-system|ui-kit|uikit|ui-components)$")
TOKEN_PACKAGE = re.compile(
    r"token|theme|design|primitives|preset|palette|open-props|(?:^|[/-])(?:ui|styles?|css|kit)$|tailwind-config"
)

# Libraries that set variables of their own from JavaScript, or from Sass that dslint does not run.
RUNTIME_PREFIXES = frozenset(
    "--tw- --radix- --mui- --joy- --mantine- --chakra- --ant- --bs- --cds- --wp- --ion- --swiper- --rdp- --xy-".split()
)

_ANIMATION = ("animate-*", "fill-mode-*", "duration-*", "delay-*", "ease-*", "blur-in*", "blur-out*")
# Stylesheets and Tailwind plugins that define no tokens, each with the classes of its that look like theme classes.
_TOKENLESS = {
    r"tw-animate-css|tailwindcss-animated?|tailwindcss-motion": _ANIMATION,
    r"shadcn/tailwind\.css": ("animate-*",),
    r"@tailwindcss/(typography|forms|container-queries|aspect-ratio|line-clamp)|@headlessui/tailwindcss": (),
    r"tailwind-scrollbar(-hide)?|tailwindcss-react-aria-components": (),
    r"tailwindcss-radix": ("w-radix-*", "h-radix-*", "max-w-radix-*", "max-h-radix-*"),
    r"(modern-)?normalize(\.css)?|@fontsource(-variable)?/[\w-]+|sass:\w+|(https?:)?//[^/]*(font|typekit|rsms).*": (),
}


def classes_of_tokenless(specifier: str) -> tuple[str, ...] | None:
    """The class patterns that such a package adds, or None if it may define anything."""
    return next((added for name, added in _TOKENLESS.items() if re.match(f"(?:{name})(?:/|$)", specifier)), None)
