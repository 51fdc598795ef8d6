import gzip
import json
import posixpath
import re
import sys

import pytest
import rjsmin
from django.templatetags.static import static

from scorekeeper.runtime.static_files import collect_static_files
from tests.commands import run_command
from tests.servers import ROOT

RELATIVE_IMPORT = re.compile(r"""\b(?:import|from)\s*\(?["'](\.\.?/[^"']+)["']""")


@pytest.fixture(scope="module")
def static_server(build_server):
    with build_server() as server:
        yield server


@pytest.fixture(scope="module")
def hashed_names(static_server):
    return json.loads((static_server.data / "static/staticfiles.json").read_bytes())["paths"]


@pytest.fixture
def source_directory(settings, tmp_path):
    directory = tmp_path / "source"
    directory.mkdir()
    settings.STATICFILES_DIRS = [directory]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / "static"
    return directory


def fetch_file(server, name):
    response = server.request("GET", f"/static/{name}", headers={"Accept-Encoding": "gzip"})
    assert response.status == 200, name
    assert "immutable" in response.headers["Cache-Control"]
    assert {"etag", "last-modified"}.isdisjoint(map(str.lower, response.headers))
    is_gzipped = response.headers["Content-Encoding"] == "gzip"
    return gzip.decompress(response.body) if is_gzipped else response.body


def test_every_source_is_served_as_immutable(static_server, hashed_names):
    directory = ROOT / "scorekeeper/static"
    for path in directory.rglob("*.*"):
        content = fetch_file(static_server, hashed_names[path.relative_to(directory).as_posix()])
        assert path.suffix in (".js", ".css") or content == path.read_bytes()


def test_scripts_are_minified(static_server, hashed_names):
    content = fetch_file(static_server, hashed_names["js/page.js"]).decode()
    assert content == rjsmin.jsmin(content)


def test_every_import_names_a_hashed_file(static_server, hashed_names):
    imported_names = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), specifier))
        for name in hashed_names.values()
        if name.endswith(".js")
        for specifier in RELATIVE_IMPORT.findall(rjsmin.jsmin(fetch_file(static_server, name).decode()))
    }
    assert imported_names
    assert imported_names <= set(hashed_names.values())


def test_minifier_leaves_htmx_unchanged(static_server, hashed_names):
    name = hashed_names["django_htmx/htmx-2.min.js"]
    assert fetch_file(static_server, name) == (static_server.data / "static" / name).read_bytes()


def test_service_worker_is_served_from_the_root_and_revalidated(static_server):
    response = static_server.request("GET", "/sw.js")
    assert response.body == (ROOT / "scorekeeper/static/sw.js").read_bytes()
    assert response.headers["Content-Type"] == "text/javascript"
    assert "no-cache" in response.headers["Cache-Control"]


def test_change_gives_importers_new_urls_and_keeps_the_old_files(source_directory, tmp_path):
    for index in range(10):
        (source_directory / f"{index}.js").write_text(f'import("./{index + 1}.js");')
    urls = []
    for code in ("one();", "two();"):
        (source_directory / "10.js").write_text(code)
        collect_static_files()
        urls.append(static("0.js"))

    def read_last_module(path):
        code = path.read_text()
        match = RELATIVE_IMPORT.search(code)
        return read_last_module(path.parent / match[1]) if match else code

    assert [read_last_module(tmp_path / url[1:]) for url in urls] == ["one();", "two();"]


def test_collectstatic_works_through_manage_py(create_server):
    server = create_server(command=(sys.executable, ROOT / "manage.py"))
    run_command(server, "collectstatic", "--noinput")
    assert list(server.data.glob("static/js/page.*.js.gz"))


def test_the_pad_maps_its_modules_to_one_bundle(static_server, hashed_names):
    page = static_server.request("GET", "/learn/sample/").body.decode()
    imports = json.loads(re.search(r'type="importmap"[^>]*>(.*?)</script>', page)[1])["imports"]
    assert f"/static/{hashed_names['js/game/store.js']}" in imports
    assert set(imports.values()) == {f"/static/{hashed_names['js/game/main.bundle.js']}"}
