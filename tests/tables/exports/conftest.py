import pytest

from tests.tables.exports.campaigns import download, rich_table


@pytest.fixture(scope="session")
def campaign(service):
    """Shared, so no test may move in it."""
    return rich_table(service)


@pytest.fixture(scope="session")
def good_file(campaign):
    return download(campaign.dealer).content
