import os
from itertools import count

import pytest
import sqlalchemy as sa

from benchmarks.serving import find_postgres, postgres
from classroom.live.hall import HALL, Hall
from classroom.live.location import SETTING

_names = count()


@pytest.fixture(autouse=True)
def _no_classes_yet(monkeypatch, tmp_path_factory):
    """No test meets another's classes, or those of whoever runs it."""
    file = tmp_path_factory.getbasetemp() / f"classes-{next(_names)}"
    monkeypatch.setenv(SETTING, f"sqlite:///{file}")
    vars(HALL).update(vars(Hall()))


@pytest.fixture(scope="session")
def postgres_server():
    if not find_postgres() and not os.environ.get("CI"):
        pytest.skip("PostgreSQL is not installed")
    with postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty one."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'classes'}"
    url, name = request.getfixturevalue("postgres_server"), f"classes_{next(_names)}"
    engine = sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    return f"{url.removesuffix('postgres')}{name}"
