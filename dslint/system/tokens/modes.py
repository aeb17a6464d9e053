"""Tells which way a condition in a theme goes in light and in dark mode."""

import re

_COMPARISON = re.compile(r"""(!)?=+["']?(?:\w+\.)*(light|dark)\b""", re.IGNORECASE)
_FLAG = re.compile(r"(?i:(?<![a-z])(light|dark))(?![a-z])|(Light|Dark)(?![a-z])")


def holds_in(mode: str, condition: str) -> bool | None:
    """For `mode === "dark"`, `isDark` and their like. None for a condition about anything else."""
    text = condition.lstrip("!")
    is_negated = (len(condition) - len(text)) % 2 == 1
    if "&&" in text or "||" in text:
        return None
    if comparison := _COMPARISON.search(text):
        return (comparison[2].lower() == mode) ^ bool(comparison[1]) ^ is_negated
    flag = None if "=" in text else _FLAG.search(text)
    return ((flag[1] or flag[2]).lower() == mode) ^ is_negated if flag else None
