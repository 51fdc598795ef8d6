"""Django's settings. Those that a host may change come from the environment: see docs/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

from django.utils.csp import CSP

from scorekeeper.config import environment

DATA_DIR = environment.read_data_directory()
HOST = environment.read_text("SCOREKEEPER_HOST", "0.0.0.0").strip("[]")
PORT = environment.read_integer("SCOREKEEPER_PORT", 8500, range(65536))
WORKERS = environment.read_integer("SCOREKEEPER_WORKERS", 1, range(1, 65))
PUBLIC_URL = environment.read_public_url()
TRUSTED_PROXIES = environment.read_trusted_proxies(default="127.0.0.1,::1" if PUBLIC_URL else "")
SECRET_KEY = environment.read_secret_key(DATA_DIR)
DEBUG = bool(environment.read_integer("SCOREKEEPER_DEBUG", 0, range(2)))
DATABASES = {"default": environment.read_database_settings(DATA_DIR)}

INSTALLED_APPS = [
    "scorekeeper",
    "django.contrib.messages",
    "scorekeeper.apps.StaticFilesConfig",
    "django_htmx",
]
ROOT_URLCONF = "scorekeeper.urls"
MIDDLEWARE = [
    "scorekeeper.middleware.add_privacy_headers",
    "scorekeeper.middleware.answer_health_check",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "scorekeeper.middleware.limit_body_size",
    "scorekeeper.middleware.OutageMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scorekeeper.middleware.upgrade_cookies",
    "scorekeeper.middleware.activate_client_time_zone",
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# A wheel carries the templates inside the package; a clone has them beside it.
_package = Path(__file__).parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(_package if (_package / "templates").is_dir() else _package.parent) / "templates"],
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                *(f"scorekeeper.templatetags.{name}" for name in ("assets", "cards", "formats", "links")),
            ],
            "loaders": [
                ("django.template.loaders.cached.Loader", ["scorekeeper.templatetags.loader.DedentingLoader"])
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.csp",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.runtime.static_files.Storage"}}
SERVESTATIC_MINIFY = True
SERVESTATIC_KEEP_ONLY_HASHED_FILES = True
SERVESTATIC_USE_ZSTD = False  # no smaller than gzip for these files

LOGGING_CONFIG = "scorekeeper.runtime.logs.configure_logging"
LOGGING = {"level": "INFO" if DEBUG else "WARNING"}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français"), ("sv", "Svenska")]
LOCALE_PATHS = [DATA_DIR / "locale"]  # compiled at start from scorekeeper/locale
USE_TZ = True
TIME_ZONE = "UTC"
# For commands, read before Django overwrites TZ. It may be empty, or not the name of a zone.
SYSTEM_TIME_ZONE = environment.read_system_time_zone()

MAX_UPLOAD_BYTES = 128 * 1024 * 1024
MAX_BODY_BYTES = 1024 * 1024
# Also limits what the import page holds in memory at once: a score sheet, or one game of an export.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "scorekeeper.views.uploads.UnnamedFileUploadHandler",
]
DATA_UPLOAD_MAX_NUMBER_FILES = 1

# At home, clients use any host name or address that the machine has. The host name grants no access.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).netloc.removesuffix(f":{urlsplit(PUBLIC_URL).port}")]
    ALLOWED_HOSTS += ["localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

CSRF_FAILURE_VIEW = "scorekeeper.views.errors.render_csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"  # "no-referrer" would break the CSRF check
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # on plain http, browsers answer it with a console error
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "script-src": [CSP.SELF, CSP.NONCE],
    "style-src": [CSP.NONCE],
    "img-src": [CSP.SELF, "data:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # includeSubDomains (W005) and preload (W021) would force https on other sites under the same
    # name, and preloading takes months to undo. Both are for the domain's owner to choose, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    CSRF_COOKIE_SECURE = True
    SESSION_COOKIE_SECURE = True  # the messages cookie follows this one
