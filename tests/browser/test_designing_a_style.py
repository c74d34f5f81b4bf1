from pathlib import Path


def test_a_narrator_designs_a_style_keeps_its_file_and_plays_it(arrive, tmp_path):
    narrator = arrive("nora", width=360)
    page = narrator.page
    narrator.go("/accounts/signup/")
    narrator.sign_up()
    narrator.go("/campaigns/new/")
    narrator.click("Design a house style")
    narrator.fill(page, {"Name of the style": "Moonstruck", "High Aspect": "Wolf", "Low Aspect": "Manners"})
    narrator.press("See the sheet")
    narrator.sees("whose Manners goes past d30")
    narrator.shot("design-360")

    with page.expect_download() as download:
        narrator.click("Download as TOML", "button")
    assert download.value.suggested_filename == "moonstruck.toml"
    file = tmp_path / "edited.toml"
    file.write_text(Path(download.value.path()).read_text().replace("goes mad", "runs off howling"), "utf-8-sig")
    page.get_by_label("Or open a TOML file").set_input_files(file)
    narrator.press("Upload")
    narrator.sees("runs off howling")
    page.set_viewport_size({"width": 1200, "height": 900})
    narrator.shot("design-1200")

    page.get_by_label("Name of the campaign").fill("Full moon at the vicarage")
    narrator.press("Start the campaign")
    narrator.sees("Roll high in Wolf and low in Manners")
    ann = arrive("ann", width=360)
    ann.join(page.get_by_label("invite link").input_value())
    ann.press("Play Tom Barrow")
    ann.click("Tom Barrow")
    ann.sees("Manners roll low d8")
    ann.shot("house-sheet-360")
