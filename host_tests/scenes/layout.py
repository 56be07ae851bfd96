from sonnette_tools.contract.layout import misfit


def assert_fits(page):
    assert misfit(page) is None
