"""Body measurements in metric and imperial units, to the tenth that a scale or a tape shows."""

from planner.core.i18n import figure

KG_PER_LB = 0.45359237
CM_PER_INCH = 2.54


def kg_from_lb(pounds: float) -> float:
    return round(pounds * KG_PER_LB, 1)


def exact_kg_from_lb(pounds: float) -> float:
    """For a weigh-in, which must keep its tenth of a pound."""
    return round(pounds * KG_PER_LB, 2)


def lb_from_kg(weight_kg: float) -> float:
    """The roundest figure that is kept as this weight: 238 lb is 108.0 kg, and must not return as 238.1."""
    pounds = weight_kg / KG_PER_LB
    nearest = (float(round(pounds)), round(pounds * 2) / 2)
    return next((each for each in nearest if kg_from_lb(each) == weight_kg), round(pounds, 1))


def cm_from_ft_in(feet: float, inches: float = 0) -> float:
    return round((feet * 12 + inches) * CM_PER_INCH, 1)


def ft_in_from_cm(height_cm: float) -> tuple[int, float]:
    # Rounded before the division, so that nobody is 5 ft 12 in.
    feet, tenths = divmod(round(height_cm / CM_PER_INCH * 10), 120)
    return feet, tenths / 10


def weight_text(kg: float, imperial: bool) -> str:
    return f"{figure(lb_from_kg(kg))} lb" if imperial else f"{figure(kg)} kg"
