"""Runs axe-core's WCAG rules on a page."""

from axe_playwright_python.sync_playwright import Axe

AXE_SCRIPT = Axe().axe_script
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# Playwright is slow to serialize a whole result, so the page returns only the descriptions.
LIST_VIOLATIONS = """async (options) => (await axe.run(options)).violations.map(({ nodes: [node] }) =>
    `${node.html.slice(0, 100)} ${node.failureSummary.replace(/\\s+/g, " ")}`)"""


def list_axe_violations(page):
    """Describes the first node of each violated rule. The script is injected once for each document."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(LIST_VIOLATIONS, WCAG)
