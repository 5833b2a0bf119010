r"""JSON writes an emoji as two escapes, such as \ud83c\udff9, which the YAML parser refuses.

Only the parser knows which text is in double quotes, where an escape counts. So the backslashes of such escapes are
hidden from it, which moves no column, and each scalar is mended afterwards.
"""

import re
import unicodedata

_HIDDEN = "\ufdd1"  # a code point that is reserved for a program's own use
_HALF = "u([dD][89a-fA-F][0-9a-fA-F]{2})"
_ESCAPED_BACKSLASH_OR_HALF = re.compile(rf"\\\\|\\(?={_HALF})")
_HIDDEN_HALF = re.compile(_HIDDEN + _HALF)


def hide_surrogates(text: str) -> str:
    return _ESCAPED_BACKSLASH_OR_HALF.sub(lambda match: _HIDDEN if match[1] else match[0], text)


def restore_surrogates(scalar: str, double_quoted: bool) -> str:
    """The text that was meant. Raises `UnicodeError` for half a pair."""
    if not double_quoted:
        return _HIDDEN_HALF.sub(r"\\u\1", scalar)
    halves = _HIDDEN_HALF.sub(lambda match: chr(int(match[1], 16)), scalar)
    return unicodedata.normalize("NFC", halves.encode("utf-16", "surrogatepass").decode("utf-16"))
