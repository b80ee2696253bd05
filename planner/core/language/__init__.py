"""Reading plain words, in English and Spanish at once. A wrong change is worse than none.

A reader is a vocabulary file in `planner/data/words/` and a few rules over the clauses that it yields:

    terms = load_phrases("common", "grammar", "mine", kinds=MyKind).scan(text)    # lexer.py, kinds.py
    terms = join_units(join_numbers(terms))                                       # quantities.py
    for clause in split_clauses(terms, text):                                     # clauses.py
        if clause.unknown or clause.is_question:
            ...                                                                   # offer choices
        wanted = [term for term in clause.of(MyKind.EXERCISE) if not clause.denies(term)]

`days`, `foods` and `people` mark their own terms before the split. `reading.py` holds what a reader
returns, and `assent.is_clear_assent` is the only judge of whether a message approves something.
"""
