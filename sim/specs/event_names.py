"""The kinds of event and their fields, for content that names them. docs/events.md says what each means."""

_FIELDS = {
    "arrive": "unit side cause position facing crouched shield_raised health max_health loaded",
    "phase": "number side command_points",
    "activation": "unit side allowance command_points position",
    "end_activation": "unit",
    "order": "side order target at command_points",
    "deploy": "side command_points",
    "retreat": "unit",
    "capture": "unit side camp",
    "say": "speaker text",
    "objectives": "side",
    "tune": "changes",
    "refit": "unit health max_health loaded shield_raised",
    "end": "winner reason state_hash",
    "move": "unit from to ticks gait facing remaining stamina",
    "wait": "unit ticks",
    "halt": "unit reason",
    "movement": "unit remaining cause",
    "stance": "unit crouched shield_raised",
    "face": "unit facing",
    "push": "unit from to",
    "sighted": "unit position facing crouched shield_raised health max_health loaded",
    "lost": "unit position",
    "spot_test": "mover mover_side position watchers",
    "exposure_test": "mover mover_side position crouched gait queue watchers",
    "wind_up": "unit action ticks target at",
    "attack": "unit target style aim angle",
    "shot": (
        "unit target kind weapon opportunity chance modifiers hit critical zone damage "
        "health_lost health loaded from to"
    ),
    "throw": "unit weapon path at blast",
    "skill": "unit skill target at",
    "failed": "unit action reason",
    "engaged": "unit by",
    "health": "unit change health cause",
    "fall": "unit by position",
    "downed": "unit until",
    "rescued": "unit",
    "perished": "unit",
    "reloaded": "unit loaded",
    "status": "unit status on",
    "trait": "unit trait on",
    "smoke": "at radius phases",
    "smoke_cleared": "at",
    "broken": "solids",
    "exchange": "cause fighters initiative",
    "declare": "unit question choice form target buy dice bonus costs aim extra extra_use second pool",
    "colours": "colours",
    "roll": "unit purpose target_number dice successes botch",
    "blow": "unit target manoeuvre form aim defence successes against result",
    "wound": "unit by region level harm terms shock pain blood_loss effect",
    "mended": "unit wounds",
    "advantage": "unit target source dice drain barred forms aim",
    "pool": "unit pool change cause",
    "mishap": "unit mishap",
    "exchange_end": "initiative close pools",
    "poise": "unit stance",
    "prefer": "unit attack defence share ask",
    "overwatch": "unit order target at radius",
    "lock_on": "unit target",
    "reserve": "unit skill",
    "hold_fire": "unit hold",
    "aggro": "side target aggro",
}
_WATCHER_FIELDS = (
    "unit known rays spotted facing aim verdict detail eye mask distance exposure cover count "
    "needed role paired_with reasons sustained weapon loaded cooldown anti_reaction chance "
    "blocker"
)

EVENT_FIELDS = {kind: ("seq", "tick", *fields.split()) for kind, fields in _FIELDS.items()}
WATCHER_FIELDS = tuple(_WATCHER_FIELDS.split())
