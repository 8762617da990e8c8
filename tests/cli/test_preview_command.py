from tests.support import assert_refused, studio


def test_a_packed_theme_that_cannot_be_opened_is_refused(tmp_path):
    packed = tmp_path / "brand.mmctheme"
    packed.write_text("This is not a zip.")
    assert_refused(studio("preview", "--theme", packed), "brand.mmctheme")
