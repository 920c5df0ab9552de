"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["LANGGEH_DATA_DIR"] = tempfile.mkdtemp(prefix="langgeh-test-")
atexit.register(shutil.rmtree, os.environ["LANGGEH_DATA_DIR"], ignore_errors=True)
# Playwright runs an event loop in the test's thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from langgeh.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
