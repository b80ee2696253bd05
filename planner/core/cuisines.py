"""The cuisines by which a library is browsed. Each gathers the narrower ones that recipes name."""

from functools import cache

from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.starters import starter_meals
from planner.core.text import fold

_GATHERED = {
    gettext_noop("African"): "africana, Ethiopian, West African",
    gettext_noop("American"): "americana, estadounidense, Cajun, Californian, Hawaiian",
    gettext_noop("Australian"): "australiana",
    gettext_noop("British and Irish"): "británica, inglesa, British, English, Irish, Scottish, Welsh",
    gettext_noop("Central and Eastern European"): (
        "Austrian, German, Hungarian, Lithuanian, Polish, Russian, Swiss, Ukrainian"
    ),
    gettext_noop("Chinese"): "china, Cantonese, Sichuan",
    gettext_noop("French"): "francesa",
    gettext_noop("Greek and Mediterranean"): "griega, mediterránea, Cypriot, Greek, Mediterranean",
    gettext_noop("Indian"): "india, British Indian, Kashmiri, Maldivian",
    gettext_noop("Italian"): "italiana, Italian-American",
    gettext_noop("Japanese"): "japonesa",
    gettext_noop("Korean"): "coreana",
    gettext_noop("Latin American and Caribbean"): (
        "latinoamericana, Argentinian, Brazilian, Caribbean, Chilean, Costa Rican, Cuban, Jamaican, "
        "Latin American, Peruvian, Venezuelan"
    ),
    gettext_noop("Mexican"): "mexicana, Tex-Mex",
    gettext_noop("Middle Eastern and North African"): (
        "marroquí, Egyptian, Israeli, Lebanese, Levantine, Middle Eastern, Moroccan, North African, Persian, "
        "Tunisian, Turkish"
    ),
    gettext_noop("Nordic"): "nórdica, Danish, Finnish, Icelandic, Norwegian, Scandinavian, Swedish",
    gettext_noop("Southeast Asian"): "tailandesa, Filipino, Indonesian, Lao, Malaysian, Thai, Vietnamese",
    gettext_noop("Spanish and Portuguese"): "española, portuguesa, Portuguese, Spanish",
}
_WIDER = {fold(name): wider for wider, names in _GATHERED.items() for name in (wider, *names.split(", "))}


@cache
def _of_starters() -> dict[str, str]:
    return {starter.key: starter.cuisine for starter in starter_meals()}


def cuisine_of(typed: str, starter_key: str = "") -> str:
    """What a meal is filed under: a wider cuisine, or else as it was typed. A starter brings its own."""
    name = typed or _of_starters().get(starter_key, "")
    return _WIDER.get(fold(name), name)


def cuisine_label(cuisine: str) -> str:
    return _(cuisine) if cuisine in _GATHERED else cuisine
