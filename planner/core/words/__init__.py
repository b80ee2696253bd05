"""The toolkit that every reader of plain words shares, for English and Spanish at once.

A reader is a vocabulary file in `planner/data/words/` and a small grammar over the terms that it yields:

    phrases = load_phrases("common", "my_reader")      # phrases.py says how a file is written
    for clause in clauses(phrases.scan(text)):         # clauses.py
        days = weekdays_in(clause)                     # weekdays.py
        for index, term in enumerate(clause):
            if term.kind == "exercise" and is_negated(clause, index):
                ...

`common.toml` gives the kinds `number`, `day`, `days`, `through`, `except`, `not`, `and`, `or`, `but` and
`polite`. `assent.is_clear_assent` is the only judge of whether a message approves something.
"""
