import pytest


@pytest.fixture
def theme(tmp_path, qapp):
    """Writes a theme. Each keyword names a piece of art, and gives its SVG."""
    folder = tmp_path / "theme"

    def write(text="", **art):
        for subfolder in ("art", "sounds"):
            (folder / subfolder).mkdir(exist_ok=True, parents=True)
        (folder / "theme.toml").write_text(text, "utf-8")
        for name, svg in art.items():
            (folder / "art" / f"{name}.svg").write_text(svg, "utf-8")
        return folder

    return write
