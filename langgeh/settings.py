"""Safe on a laptop as it stands. The environment variables are listed in docs/deployment.md."""

import os
from urllib.parse import urlsplit

import django_stubs_ext

from langgeh import __version__, environment

# Lets annotations such as QuerySet[Corpus] be evaluated at run time.
django_stubs_ext.monkeypatch()

VERSION = __version__
BASE_DIR = environment.BASE_DIR
DATA_DIR = environment.data_folder()
if not os.access(BASE_DIR, os.W_OK):
    # numba would try the home folder next, which a service's account may not have.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "compiled"))

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += os.environ.get("LANGGEH_ALLOWED_HOSTS", "").replace(",", " ").split()

PUBLIC_URL = environment.public_url()
if PUBLIC_URL:
    ALLOWED_HOSTS.append(environment.in_url(str(urlsplit(PUBLIC_URL).hostname)))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
# For links that go to other people, when the page is open at 127.0.0.1. `serve` may find one.
SHARED_URL = PUBLIC_URL
IS_HTTPS = PUBLIC_URL.startswith("https:")
# The one address whose word is taken for who a visitor is. HTTPS always comes through a proxy.
TRUSTED_PROXY = os.environ.get("LANGGEH_PROXY") or ("127.0.0.1" if IS_HTTPS else None)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = IS_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if IS_HTTPS else 0
# HSTS for subdomains, and preloading, would bind other people's sites under the same name.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "langgeh.views.stale_form"

INSTALLED_APPS = [
    "corpus_app",
    "alignment_app",
    "translate_app",
    "langgeh",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "axes",
    "drf_spectacular_sidecar",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "langgeh.middleware.log_trouble",
    "langgeh.middleware.site_headers",
    "langgeh.middleware.back_to_a_page",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "langgeh.middleware.LoginRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
    "langgeh.middleware.RefuseOutOfRange",
]
ROOT_URLCONF = "langgeh.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
            ],
        },
    }
]

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "langgeh.sqlite3",
    "OPTIONS": {
        # Writers queue for the lock at BEGIN. In the default mode they fail on meeting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # FULL keeps an acknowledged save through a power cut. The size limit shrinks a
        # write-ahead log that grew during a long read. Deleted rows are overwritten.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        " PRAGMA cache_size=-32000; PRAGMA journal_size_limit=16777216; PRAGMA secure_delete=ON",
    },
    # A file, not memory, so that tests meet the same locking as users.
    "TEST": {"NAME": DATA_DIR / "test.sqlite3"},
}
_DATABASE = environment.postgresql() or _SQLITE
DATABASES = {"default": {**_DATABASE, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_QUEUES = ["default", "small", "files"]
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": _QUEUES}}

LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "corpora"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = ["corpus_app.people.logins.ThrottledBackend"]
PASSWORD_RESET_TIMEOUT = 24 * 3600
# Both together, since a whole class may share one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
# In hours. The lockout page names this time.
AXES_COOLOFF_TIME = 0.25
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "registration/locked_out.html"

SPECTACULAR_SETTINGS = {
    "TITLE": "LangGeh Studio",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],
}
REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "corpus_app.api.errors.explain",
    "URL_FORMAT_OVERRIDE": None,
    "DEFAULT_AUTHENTICATION_CLASSES": ["corpus_app.api.requests.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["corpus_app.api.requests.JsonParser"],
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hant", "正體中文")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "langgeh.formats"
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = environment.time_zone()

STATIC_URL = "static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
# Served from where they lie, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"\.woff2$"
MEDIA_ROOT = DATA_DIR / "files"
STORAGES = {
    "default": {"BACKEND": "langgeh.storage.WholeFileStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
# A new release's form has a tick box for each document.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "langgeh.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s [%(process)d] %(message)s",
        }
    },
    "filters": {
        "has_traceback": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: bool(record.exc_info),
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "langgeh": {"level": "INFO"},
        "corpus_app": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        # The request log has the rest.
        "django.request": {"filters": ["has_traceback"]},
        # Its lines quote what was typed as a name, which is now and then a password.
        "axes": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}

SAMPLE_FILE = BASE_DIR / "samples" / "sample.txt"
