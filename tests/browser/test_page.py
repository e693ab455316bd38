"""The page of `--html-report`, in the Chromium that is on PATH."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

EXAMPLES = Path(__file__).parents[2] / "examples"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]

TEXT = """
func.func @f(%x: tensor<4xf32>, %y: f32) -> (tensor<4xf32>, f32, f32) {
  %exp = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = math.sin %y : f32
  %b = math.sin %y : f32
  return %exp, %a, %b : tensor<4xf32>, f32, f32
}
func.func private @g() attributes {text = "</script><img src=x onerror=alert(1)><!-- $data"}
"""
PASSES = "--cse", "--canonicalize", "--linalg-generalize-named-ops"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def report(browser, tmp_path):
    page, problems = browser.new_page(viewport={"width": 2000, "height": 700}), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda each: each.url.endswith("/page.html") or problems.append(each))

    def opened(*flags, text=TEXT, status=0):
        file = tmp_path / "page.html"
        command = [sys.executable, "-m", "pyopt", *flags, f"--html-report={file}"]
        done = subprocess.run(command, input=text, text=True, capture_output=True)
        assert done.returncode == status, done.stderr
        page.goto(file.as_uri())
        return page

    yield opened
    page.close()
    assert not problems


def rows(page, column, kind=""):
    return page.locator("section").nth(column).locator(f".row{kind}")


def test_a_column_for_each_pass_that_changes_something(report):
    page = report(*PASSES)
    expect(page.locator("summary b")).to_have_text(["input", "cse", "linalg-generalize-named-ops"])
    expect(page.locator("nav .idle")).to_contain_text(["canonicalize"])
    expect(rows(page, 0, ".doomed")).to_contain_text(["%2 = math.sin"])
    expect(rows(page, 1, ".modified")).to_contain_text(["return"])
    expect(rows(page, 2, ".added").first).to_contain_text("linalg.generic")


def test_a_click_lights_up_origins_and_heirs(report):
    page = report(*PASSES)
    rows(page, 0).filter(has_text="linalg.exp").click()
    expect(rows(page, 2, ".lit").first).to_contain_text("linalg.generic")
    expect(page.locator(".lit", has_text="math.sin")).to_have_count(0)
    rows(page, 2).filter(has_text="math.sin").click()
    expect(rows(page, 0, ".lit")).to_contain_text(["%1 = math.sin", "%2 = math.sin"])


def test_the_keyboard_does_as_much(report):
    page = report(*PASSES)
    for key in "ArrowRight", "ArrowRight", "n", "Enter":
        page.keyboard.press(key)
    expect(rows(page, 0, ".lit")).to_contain_text(["linalg.exp"])
    page.keyboard.press("Escape")
    expect(page.locator(".lit")).to_have_count(0)
    page.keyboard.type("/math.sin\n")
    expect(rows(page, 0, ".lit")).to_have_count(2)


def test_text_stays_text(report):
    page = report()
    expect(rows(page, 0).filter(has_text="</script><img src=x")).to_contain_text("<!-- $data")
    expect(page.locator("img")).to_have_count(0)


def test_reasons_stand_at_their_ops(report):
    page = report(
        "--convert-conv2d-to-img2col", "--linalg-specialize-generic-ops", EXAMPLES / "conv.mlir"
    )
    expect(rows(page, 1, ".note").first).to_contain_text("did not apply")


def test_a_failure_ends_the_page(report):
    page = report("--cse", "--transform-interpreter", "--canonicalize", status=1)
    expect(page.locator("#errors")).to_contain_text("could not find a nested named sequence")
    expect(page.locator("nav tbody tr").last).to_contain_text("transform-interpreter (failed)")
    expect(report(text="nonsense", status=1).locator("#errors")).to_contain_text("nonsense")


def test_light_and_dark(report):
    page = report()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
    page.locator("#theme").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_of_a_network_only_the_rows_in_view_exist(report):
    page = report(EXAMPLES / "models/small-resnet.mlir", "--lower-to-llvm")
    page.locator("nav button").last.click()
    page.keyboard.press("End")
    expect(rows(page, -1, ".cursor")).to_have_text("}")
    assert int(rows(page, -1, ".cursor").get_attribute("data-index")) > 1000
    assert page.locator(".row").count() < 600
