from tests.rules.kas.conftest import played

__all__ = ["played"]
