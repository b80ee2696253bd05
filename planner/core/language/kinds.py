"""The kinds of term that all readers share. A reader lists its own in a `StrEnum` beside its rules."""

from enum import StrEnum

Kind = StrEnum(
    "Kind",
    # Tokens that no phrase covers. A WORD is an unknown one.
    "WORD NUMBER STOP QUESTION COMMA COLON DASH SYMBOL "
    # common.toml
    "NOT AND OR BUT EXCEPT THROUGH POLITE DAY DAYS "
    # grammar.toml
    "FILLER THE ARTICLE IT IS HAS PUT PAST BECAUSE SO IF ASK WITH FOR AT INSTEAD_OF FREE SOMETHING TOO "
    "MORE LESS "
    # dates.toml. ELSEWHEN is a day outside those that are being planned.
    "IN_DAYS NEXT_DAYS NEXT_WEEK REST_OF_WEEK MONTH ORDINAL WEEK ELSEWHEN FROM SINCE ONWARDS UNTIL BEFORE "
    "AFTER BETWEEN ALTERNATE "
    # units.toml. A number and its UNIT become one term of the unit's kind.
    "UNIT MINUTES MONEY TIMES DAY_COUNT SERVINGS CLOCK "
    # people.toml, and the names that a household brings.
    "SUBJECT PRONOUN RELATIVE SOMEONE GUESTS MEMBER FOOD",
)
