from asharena.side_styles import side_styles


def test_a_side_named_for_a_colour_gets_it_and_no_two_share_one():
    assert side_styles(["gold", "Red", "raiders", "guards"]) == {"gold": 3, "Red": 1, "raiders": 0, "guards": 2}
    assert side_styles(["red", "Red"]) == {"red": 1, "Red": 0}
