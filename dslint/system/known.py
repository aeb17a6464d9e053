"""What dslint knows about packages by name."""

import re
from functools import cache

# Vue packages whose components need no import, with the start of their names.
GLOBAL_PREFIXES = {
    "@nuxt/ui": "U",
    "ant-design-vue": "A",
    "bootstrap-vue-next": "B",
    "element-plus": "El",
    "element-ui": "El",
    "naive-ui": "N",
    "quasar": "Q",
    "vant": "Van",
    "vuetify": "V",
}
UI_PACKAGES = frozenset(GLOBAL_PREFIXES) | frozenset(
    """@adobe/react-spectrum @blueprintjs/core @carbon/react @chakra-ui/react @cloudscape-design/components
    @coreui/react @elastic/eui @fluentui/react @fluentui/react-components @heroui/react @mantine/core
    @material-ui/core @medusajs/ui @mui/joy @mui/material @nextui-org/react @patternfly/react-core @primer/react
    @radix-ui/themes @react-spectrum/s2 @shopify/polaris @tremor/react @twilio-paste/core @wordpress/components
    antd carbon-components-react flowbite-react grommet primereact react-bootstrap rsuite semantic-ui-react
    carbon-components-svelte flowbite-svelte primevue @skeletonlabs/skeleton-svelte""".split()
)
COMPONENT_PACKAGE = re.compile(r"(?:^|[/-])(?:ui|design-system|ui-kit|uikit|ui-components)$")
# These export controls too, but with no look of their own, or not for the web.
UNSTYLED_PACKAGE = re.compile(
    r"headless|aria|radix|base-ui|mui/base|ark-ui|reakit|reach|native|icon|lucide|mail|form|storybook|@types/"
)
TOKEN_PACKAGE = re.compile(
    r"token|theme|design|primitives|preset|palette|open-props|(?:^|[/-])(?:ui|styles?|css|kit)$|tailwind-config"
)

# The start of each library's own classes, by the start of its package's name.
_CLASS_PREFIXES = {
    "@carbon/": ("cds--", "bx--"),
    "carbon-": ("bx--",),
    "@patternfly/": ("pf-",),
    "@mui/": ("Mui",),
    "@mantine/": ("mantine-",),
    "antd": ("ant-",),
}
DAISY_CONTROLS = frozenset("btn checkbox input modal radio range select tab textarea toggle".split())

# The packages whose projects may have a theme object.
THEME_PACKAGES = frozenset(
    "@mui/material @material-ui/core @mantine/core @chakra-ui/react @pandacss/dev @vanilla-extract/css".split()
)
_PRIMER = ("primitives.css", "functional/themes/light.css", "functional/themes/dark.css")
# For each package, a variable that shows that its tokens have been read, and the stylesheets that hold them.
SHIPPED_TOKENS = {
    "@carbon/react": ("--cds-background", ("@carbon/styles/css/styles.css",)),
    "@mantine/core": ("--mantine-spacing-md", ("./styles.css",)),
    "@patternfly/react-core": ("--pf-t--global--spacer--md", ("./dist/styles/base.css",)),
    "@primer/react": ("--fgColor-default", tuple(f"@primer/primitives/dist/css/{name}" for name in _PRIMER)),
    "@radix-ui/themes": ("--space-1", ("./tokens.css",)),
    "@shopify/polaris": ("--p-color-bg", ("@shopify/polaris-tokens/css/styles.css",)),
}


@cache
def class_prefixes(packages: tuple[str, ...]) -> tuple[str, ...]:
    used = (prefixes for name, prefixes in _CLASS_PREFIXES.items() if any(p.startswith(name) for p in packages))
    return tuple(each for prefixes in used for each in prefixes)


def is_scoped_kit(package: str) -> bool:
    """True for `@acme/ui`, where all that follows the scope says that it holds components."""
    return COMPONENT_PACKAGE.fullmatch(package[package.find("/") :]) is not None


def is_about_design(package: str) -> bool:
    is_known = package in UI_PACKAGES or package in ("bootstrap", "bulma", "@carbon/layout")
    return is_known or TOKEN_PACKAGE.search(package) is not None


# Libraries that set variables of their own from JavaScript, from Sass that dslint does not run, or in each component.
RUNTIME_PREFIXES = frozenset(
    """--tw- --radix- --mui- --joy- --mantine- --chakra- --ant- --bs- --cds- --wp- --ion- --swiper- --rdp- --xy-
    --pf-v5- --pf-v6- --pc- --reka- --bits- --el- --q- --van- --md- --ifm- --vp- --sl- --fa- --ag- --fc- --ck-
    --cui- --tblr- --bulma- --pico- --jp- --vscode- --nextui- --heroui- --toastify- --amplify-""".split()
)

# A project sets these to restyle a widget. They are no tokens of its own.
WIDGET_PREFIXES = tuple(
    """--toastify- --swiper- --rdp- --xy- --fa- --ag- --fc- --ck- --os- --cm- --sh- --shiki- --hljs- --prism- --plyr-
    --rt- --tt- --rsbs- --docsearch-""".split()
)

# Parts of those namespaces that a library's stylesheet holds in full, by a variable that shows it was read.
CLOSED_NAMES = {
    "--cds-background": r"--cds-(?:spacing-\d+|(?:text|border|background|layer|link|icon|support|field)-[a-z-]+)",
    # A theme may add any colour, but only with these endings.
    "--mantine-spacing-md": (
        r"--mantine-color-(?!.+-(?:\d+|text|contrast|(?:filled|light|outline)(?:-hover|-color)?)$).+"
    ),
}

_ANIMATION = tuple(
    """animate-* fill-mode-* duration-* delay-* ease-* blur-in blur-in-* blur-out blur-out-* shadow-in shadow-in-*
    shadow-out shadow-out-*""".split()
)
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
