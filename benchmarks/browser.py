"""Cold loads and taps in Chromium, with 150 ms latency, 1.6 Mbit/s and a 4× slower processor."""

import time
from collections import Counter
from statistics import median
from typing import NamedTuple

from playwright.sync_api import expect

from benchmarks.features import draw_player_photo
from benchmarks.groups import get_page_paths, seed_server
from benchmarks.phones import open_phone_factory
from benchmarks.scales import describe_group_sizes, merge_results
from rummy import DECK
from tests.browser.photo_driver import PhotoDriver
from tests.servers import Server

NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
QUEUED_ROUND_COUNT = 5
BUDGETED_PAGES = ("first visit", "home", "game from an invitation")
TARGETS = {f"Load {name}": "40 kB, 0.5 s" for name in BUDGETED_PAGES}
TARGETS |= {"Largest layout shift": "0", "Requests to other hosts": "0", "A tap shows": "50 ms"}
METRICS_SCRIPT = """
window.metrics = {paintTime: 0, layoutShift: 0, tapLatencies: []};
const observe = (type, record) =>
    new PerformanceObserver((list) => list.getEntries().forEach(record)).observe({type, buffered: true});
observe("largest-contentful-paint", (entry) => (metrics.paintTime = entry.startTime));
observe("layout-shift", (entry) => (metrics.layoutShift += entry.value));
// A message posted in an animation frame callback is delivered after that frame is painted.
addEventListener("pointerup", ({timeStamp}) => requestAnimationFrame(() => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => metrics.tapLatencies.push(performance.now() - timeStamp);
    port2.postMessage(0);
}), true);
"""


class PageLoad(NamedTuple):
    byte_count: int
    paint_ms: float
    layout_shift: float
    external_request_count: int


def throttle_phone(phone):
    """Throttles `phone`, and returns the DevTools session that does so."""
    phone.page.add_init_script(METRICS_SCRIPT)
    session = phone.page.context.new_cdp_session(phone.page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", NETWORK)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return session


def measure_load(phone, path):
    """The byte count includes headers and the first event of the live stream."""
    session, page = throttle_phone(phone), phone.page
    byte_counts, urls = Counter(), []

    def add_bytes(event):
        byte_counts[event["requestId"]] += event.get("response", event)["encodedDataLength"]

    def set_total_bytes(event):
        byte_counts[event["requestId"]] = event["encodedDataLength"]

    session.on("Network.responseReceived", add_bytes)
    session.on("Network.dataReceived", add_bytes)
    session.on("Network.loadingFinished", set_total_bytes)
    page.on("request", lambda request: urls.append(request.url))
    page.wait_for_timeout(300)  # excludes the start of the renderer process
    response = page.goto(path)
    assert response.ok, f"{path} returned {response.status}"
    page.wait_for_timeout(700)
    metrics = page.evaluate("metrics")
    page.context.close()
    external_count = sum("//table.test:" not in url for url in urls)
    return PageLoad(byte_counts.total(), metrics["paintTime"], metrics["layoutShift"], external_count)


def measure_taps(phone, group, card_step):
    throttle_phone(phone)
    phone.open(group.game_path).open_round()
    for card in DECK[::card_step]:
        phone.swipe(card, card).page.wait_for_timeout(300)
    latencies = phone.page.evaluate("metrics.tapLatencies")[1:]
    phone.page.context.close()
    return f"{median(latencies):.0f} ms, at worst {max(latencies):.0f}"


def time_action(action):
    start = time.perf_counter()
    action()
    return f"{time.perf_counter() - start:.2f} s"


def measure_picture(phone, group):
    throttle_phone(phone)
    phone.open(group.finished_game_path)
    picture = phone.page.locator("#picture img")
    result = time_action(
        lambda: (phone.tap("Share"), expect(picture).to_have_js_property("naturalWidth", 1080))
    )
    phone.page.context.close()
    return result


def measure_photo(phone, group):
    """From choosing the file to its score. The first photo, which starts the worker, is excluded."""
    throttle_phone(phone)
    driver, photo = PhotoDriver(phone.open(group.game_path).open_round()), draw_player_photo()
    driver.take_photo(photo).finish("Back to the pad")
    result = time_action(lambda: driver.take_photo(photo))
    phone.page.context.close()
    return result


def measure_queue(phone):
    """From the return of the signal until no total is provisional."""
    phone.start("Ann", "Ben").wait_for_offline_play().set_offline(True)
    for index in range(QUEUED_ROUND_COUNT):
        phone.play_points(10 + index, 20)
    note = phone.page.locator(".provisional-note")
    expect(note).to_be_visible()
    throttle_phone(phone)
    result = time_action(lambda: (phone.set_offline(False), note.wait_for(state="detached")))
    phone.page.context.close()
    return result


def measure_group(create_phone, size, scale):
    results, all_loads = {}, []
    with Server() as server:
        group = seed_server(server, size)
        for name, path in get_page_paths(group).items():
            count = scale.load_count if name in BUDGETED_PAGES else 1
            loads = [measure_load(create_phone(server), path) for _ in range(count)]
            byte_count = median(load.byte_count for load in loads)
            paint_ms = median(load.paint_ms for load in loads)
            results[f"Load {name}"] = f"{byte_count / 1000:.1f} kB, {paint_ms / 1000:.2f} s"
            all_loads += loads
        results["Largest layout shift"] = f"{max(load.layout_shift for load in all_loads):.3f}"
        results["Requests to other hosts"] = str(sum(load.external_request_count for load in all_loads))
        results["Share shows the picture"] = measure_picture(create_phone(server), group)
        results["A photo shows its score"] = measure_photo(create_phone(server), group)
        results[f"Deliver {QUEUED_ROUND_COUNT} queued rounds"] = measure_queue(create_phone(server))
        results["A tap shows"] = measure_taps(create_phone(server), group, scale.tap_card_step)
    return results


def measure(scale):
    with open_phone_factory() as create_phone:
        results = [measure_group(create_phone, size, scale) for size in scale.group_sizes]
    return [describe_group_sizes(scale), *merge_results(results, TARGETS)]
