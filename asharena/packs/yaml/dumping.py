"""Values back to YAML, as a designer would write them."""

import json
import math
from typing import Any

import yaml
from pydantic import BaseModel


def flow(value: Any) -> str:
    """A value on one line. A spec shows only the keys that were written."""
    plain = _tidy(value.model_dump(mode="json", exclude_unset=True) if isinstance(value, BaseModel) else value)
    text = yaml.safe_dump([plain], default_flow_style=True, width=math.inf, allow_unicode=True, sort_keys=False)
    text = text.strip()[1:-1]
    return json.dumps(plain, ensure_ascii=False) if "\n" in text else text


def block(plain: dict[str, Any]) -> str:
    """A whole file."""
    return yaml.safe_dump(_tidy(plain), default_flow_style=None, allow_unicode=True, sort_keys=False, width=120)


def _tidy(plain: Any) -> Any:
    if isinstance(plain, dict):
        return {key: _tidy(value) for key, value in plain.items()}
    if isinstance(plain, list | tuple):
        return [_tidy(item) for item in plain]
    return int(plain) if isinstance(plain, float) and plain.is_integer() else plain
