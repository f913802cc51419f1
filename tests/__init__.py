"""Each folder is a marker. An HTTP test runs on PostgreSQL too if it is marked `storage`: see `conftest.py`.

The quick run, and the branches of `domain` and `projections` that it does not take in its own process:

    scripts/test -n auto -m "(rules or http) and not postgresql"
    coverage run -m pytest -m "(rules or http) and not postgresql" && coverage report
"""
