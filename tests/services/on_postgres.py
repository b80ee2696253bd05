"""Runs a command with a throwaway PostgreSQL: python -m tests.services.on_postgres make test"""

import os
import subprocess
import sys

from tests.services.servers import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": postgres.url()})
    sys.exit(status)
