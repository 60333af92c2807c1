"""Remakes docs/playground.png from the playground at an address. docs/playground.md has the command."""

import io
import os
import shutil
import sys

from PIL import Image
from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium")
    )
    page = browser.new_page(viewport={"width": 1140, "height": 700})
    page.goto(sys.argv[1])
    for ready in "#marks.clean", "#player[data-state=running]":
        page.wait_for_selector(ready, timeout=120_000)
    page.wait_for_timeout(5000)
    Image.open(io.BytesIO(page.screenshot())).quantize(128, Image.Quantize.FASTOCTREE).save(
        "docs/playground.png", optimize=True
    )
