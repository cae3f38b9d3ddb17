def answer(table, **fields):
    table.dealer.answer_question(questionId=table.scene.questions[-1].id, **fields)
    return table.scene.questions[-1].answer


def test_players_gather_information_before_stakes_are_placed_and_after_they_are_cleared(
    table, dealer, ann, bob
):
    dealer.open_scene(title="The gate", goal="Get in")
    ann.ask_question(text="Is it locked?")
    dealer.set_stakes(stakes={})
    with table.refuses("WRONG_PHASE"):
        bob.ask_question(text="Who is there?")
    dealer.adjust_stakes(delta=-8)
    bob.ask_question(text="Who was there?")
    assert [question.actor_id for question in table.scene.questions] == [ann.id, bob.id]
    assert answer(table, answer="Nobody") == "Nobody"
    dealer.end_scene()
    with table.refuses("WRONG_PHASE"):
        bob.ask_question(text="And now?")


def test_a_player_asks_one_question_at_a_time_and_the_dealers_answer_stands(table, dealer, ann):
    dealer.open_scene(title="The gate")
    ann.ask_question(text="Is it locked?", proposedAnswer="No")
    with table.refuses("ALREADY_ACTED"):
        ann.ask_question(text="Is it tall?")
    with table.refuses("FORBIDDEN"):
        ann.answer_question(questionId=table.scene.questions[0].id)
    assert answer(table, answer="Twice") == "Twice"
    ann.ask_question(text="Is it tall?", proposedAnswer="Not very")
    assert answer(table) == "Not very"
    with table.refuses("WRONG_PHASE"):
        answer(table, answer="Very")


def test_an_answer_is_needed_when_none_was_proposed(table, dealer, ann):
    dealer.open_scene(title="The gate")
    ann.ask_question(text="Is it locked?")
    with table.refuses("INVALID_INPUT"):
        answer(table, answer="  ")
