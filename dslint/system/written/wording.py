"""What the words of a doc say, in Spanish and English: which are rules, and which of those are about UI."""

import re
import unicodedata


def _any_word(lines: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(line.strip() for line in lines.splitlines())})\b")


_RULES_HEADING = re.compile(r"\b(?:reglas|normas|rules|anti ?patrones|anti ?patterns|do'?s (?:and )?don'?ts?)\b")
_OTHER_HEADING = re.compile(r"\b(?:ejemplos?|examples?|props|references?|referencias?|related|see also|changelog)\b")
_UI_HEADING = re.compile(
    r"\b(?:ui|ux|design|diseno|styling|styles|estilos|components|componentes|interfaz|css|copy|voz)\b"
)
_UI_WORDS = _any_word(
    """ui|ux|css|tailwind|jsx|classname|design system|sistema de diseno|design tokens?|inline styles?|z index|\\d*px|hex
    buttons?|boton(?:es)?|colou?rs?|colores|icons?|iconos?|fonts?|typography|tipografia|spacing|espaciado|margins?
    padding|shadows?|sombras?|dialogs?|dialogos?|modals?|modales|tooltips?|toasts?|dropdowns?|cards?|tarjetas?
    headings?|placeholders?|labels?|etiquetas?|screens?|pantallas?|dark mode|modo oscuro|animations?|animacion(?:es)?
    layouts?|formularios?|emojis?|alt text|aria|focus ring|contrast|contraste|styles?|estilos?|styling|div|svg
    microcopy|user facing|copy|tokens?|components?|componentes?"""
)
# These are UI words too often in other senses to count alone.
_AMBIGUOUS = re.compile(r"labels?|etiquetas?|copy|tokens?|components?|componentes?|styles?|estilos?|emojis?|headings?")
_OTHER_WORDS = _any_word(
    """git|github|commit\\w*|push|merge|rebase|branch(?:es)?|ramas?|prs?|pull requests?|issues?|ci|deploy\\w*
    desplieg\\w*|tests?|testing|pruebas?|mocks?|snapshots?|secrets?|secretos?|api keys?|credentials?|env|npm|pnpm|yarn
    lockfile|migrations?|migracion(?:es)?|database|base de datos|sql|logs?|changelog|readme|cli|auth|access tokens?"""
)
_TAG = re.compile(r"`<[A-Za-z][\w.]*[^`]*>`")
_NEVER = re.compile(r"\b(?:nunca|jamas|never)\b")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bej\.)\s+(?=[A-ZÁÉÍÓÚÑ¿¡*_`])")
_GOOD = re.compile(r"(?:uso |ejemplo )?(?:correcto|correct|do|good|bien|right)(?: usage| example)?")
_BAD = re.compile(
    r"(?:uso |ejemplo )?(?:incorrecto|incorrect|don'?t|do not|bad|mal|wrong|avoid|evita)(?: usage| example)?"
)
_FILLER = frozenset("a al an and con de del el en in is la las los of on or the to un una with y".split())


def plain(text: str) -> str:
    """Text to compare: lower case, with no accents, markup or symbols."""
    letters = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
    return " ".join(re.sub(r"[^a-z0-9' ]", lambda m: "" if unicodedata.combining(m[0]) else " ", letters).split())


def slug(text: str) -> str:
    return "-".join([word for word in plain(text).replace("'", "").split() if word not in _FILLER][:4]) or "rule"


def readable(markdown: str) -> str:
    """A sentence without its emphasis, links and check boxes. Backticks stay."""
    text = re.sub(r"\[([^\[\]]+)\]\([^()]*\)", r"\1", re.sub(r"^\[[ xX]\]\s+", "", markdown))
    return re.sub(r"(`[^`]*`)|\*\*|(?<!\w)__|__(?!\w)", lambda match: match[1] or "", text).strip()


def under_rules_heading(headings: tuple[str, ...]) -> bool:
    for heading in map(plain, reversed(headings)):
        if _RULES_HEADING.search(heading):
            return True
        if _OTHER_HEADING.search(heading):
            return False
    return False


def never_sentences(text: str) -> list[str]:
    """A `never` in backticks is TypeScript's."""
    return [each for each in _SENTENCE_END.split(text) if _NEVER.search(plain(re.sub(r"`[^`]*`", "", each)))]


def is_about_ui(text: str, headings: tuple[str, ...], components: set[str], assumed: bool) -> bool:
    """`assumed` is for a page about design, where a sentence is about UI unless it says otherwise."""
    words = plain(text)
    found = _UI_WORDS.findall(words)
    is_clear = any(not _AMBIGUOUS.fullmatch(word) for word in found) or bool(_TAG.search(text))
    is_clear |= not components.isdisjoint(re.findall(r"(?<!^)\b[A-Z]\w+", text))
    if _OTHER_WORDS.search(words):
        return assumed and is_clear
    nearest = plain(headings[-1]) if headings else ""
    if _OTHER_WORDS.search(nearest) and not assumed:
        return False
    return (
        assumed
        or is_clear
        or len(set(found)) > 1
        or any(_UI_HEADING.search(plain(each)) for each in headings[-2:] if each != headings[0] or len(headings) == 1)
    )


def verdict_of(label: str) -> bool | None:
    """True for a label such as "Correcto:", False for "Don't", and None for other text."""
    head = plain(re.split(r"[:`(—–]|\s-\s", label, maxsplit=1)[0])
    if _GOOD.fullmatch(head) or (not head and "✅" in label):
        return True
    return False if _BAD.fullmatch(head) or (not head and "❌" in label) else None
