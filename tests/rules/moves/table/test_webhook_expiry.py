from datetime import timedelta

from tests.support.rules_table import Seat


def test_a_webhook_is_gone_by_the_first_move_after_its_maker_expires(table, dealer):
    ending = table.now + timedelta(hours=1)
    guest = Seat(table, dealer.create_token(role="DEALER", expiresAt=ending).tokens[-1])
    guest.create_webhook(url="https://guest.invalid/")
    dealer.create_webhook(url="https://dealer.invalid/")
    assert len(table.webhooks) == 2
    table.now = ending
    dealer.narrate(text="Goodbye")
    assert [webhook.url for webhook in table.webhooks] == ["https://dealer.invalid/"]
