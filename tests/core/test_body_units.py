from planner.core.body_units import kg_from_lb, lb_from_kg


def test_whole_and_half_pounds_come_back_as_they_were_typed():
    typed = [halves / 2 for halves in range(133, 1323)]
    assert [lb_from_kg(kg_from_lb(pounds)) for pounds in typed] == typed
