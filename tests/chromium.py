"""Finds a Chromium for the browser tests. `python -m tests.chromium` installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

EXECUTABLE_NAMES = (
    # A headless shell opens no browser window for each context, which saves about a second of CPU time.
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
LAUNCH_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # localhost is a secure context. table.test is not, so it lacks the same APIs as plain http on a LAN.
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
)


def find_executable(playwright):
    if configured_name := os.environ.get("CHROMIUM"):
        return shutil.which(configured_name)
    for name in (*EXECUTABLE_NAMES, playwright.chromium.executable_path):
        if path := shutil.which(name):
            return path
    return None


def launch_browser(playwright):
    path = find_executable(playwright)
    assert path, "No Chromium or Chrome found. `make test` installs one, or set CHROMIUM to its path."
    return playwright.chromium.launch(executable_path=path, args=LAUNCH_FLAGS)


def install_browser():
    # Debian only: Ubuntu's chromium package is a stub for a snap.
    os_release = Path("/etc/os-release")
    if os_release.exists() and "ID=debian" in os_release.read_text().split():
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "--non-interactive", "apt-get"]
        packages = ["chromium-headless-shell", "fonts-dejavu-core"]
        steps = (["update", "-qq"], ["install", "-qq", "--yes", "--no-install-recommends", *packages])
        if shutil.which(apt[0]) and all(subprocess.call([*apt, *step]) == 0 for step in steps):
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as driver:
        executable = find_executable(driver)
    if not executable:
        install_browser()
