from tests.http.kas.conftest import played

__all__ = ["played"]
