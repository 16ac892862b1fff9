def test_why_leads_down_to_the_line_of_the_post_for_those_who_may_see_it(ford_played):
    postings = ford_played.json("why avalon wealth --turn 1")["postings"]
    assert [(p["turn"], p["amount"]) for p in postings] == [
        (0, 13),
        (1, 13),
        (1, -11),
        (1, -5),
        (1, -4),
    ]
    troops = postings[-1]["event"]
    assert "line 5 of the post" in ford_played("why", troops, "--as", "avalon")
    public = ford_played("why", troops, "--as", "public")
    assert "raise 2 troops" in public
    assert "line 5" not in public


def test_why_explains_a_number_that_is_worked_out(ford):
    assert [term["amount"] for term in ford.json("why avalon population")["terms"]] == [2, 6]
    assert ford.json("why avalon max-unrest")["value"] == 4 * 3


def test_every_event_can_be_told_and_opened(demo):
    by_topic = {entry["topic"]: entry for entry in demo.json("log")}
    assert len(by_topic) > 25
    for entry in by_topic.values():
        assert entry["text"]
        assert entry["rule"] in demo("why", entry["id"])
