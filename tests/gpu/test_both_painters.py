"""The GPU painter's picture against the CPU's, on Mesa's software OpenGL and with no display."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from studio.settings.board_settings import SHIPPED_LAYOUTS
from tests.gpu.headless import NO_DISPLAY
from tests.videos import write_video
from ui.graphics.gallery import gallery_items
from ui.outputs.gpu.context import is_software

pytestmark = pytest.mark.linux("Mesa")

MOST_DIFFERING = 0.001  # the share of a frame's pixels that may be over 8 levels apart


def run(job, *arguments, kind="OpenGL"):
    command = [sys.executable, "-m", "tests.gpu.both_painters", kind, job, *map(str, arguments)]
    env = os.environ | NO_DISPLAY | {"LIBGL_ALWAYS_SOFTWARE": "1"}
    return json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout)


def test_the_whole_gallery_is_the_same_on_both_in_every_layout():
    galleries = run("galleries")
    for layout in SHIPPED_LAYOUTS:
        found = galleries[layout]
        assert found.pop("least share compared") > 0.8, layout
        assert {name.split()[0] for name in found} == {item.name for item in gallery_items()}, layout
        assert {name: share for name, share in found.items() if share > MOST_DIFFERING} == {}, layout


def test_one_missing_sprite_fails_the_comparison_of_every_feed():
    found = run("one_sprite_missing", kind="OpenGLES")  # The test picture is then tried on that too.
    assert [feed for feed in found if found[feed] > MOST_DIFFERING] == ["picture", "key", "chroma", "straight"]


def test_a_sprites_texture_is_made_once_ahead_of_its_frame_and_goes_with_it():
    found = run("textures")
    assert found["uploaded"] > found["before"] + 20
    assert found["painted"] <= found["uploaded"]
    assert found["dropped"] <= found["before"]


def coloured_frames(has_alpha, width=192, height=108):
    """Strong colours that differ across, down and from frame to frame, with a hard edge."""
    down, across = np.mgrid[:height, :width]
    for number in range(30):
        alpha = np.clip(across * 3 - 60 - number, 0, 255) if has_alpha else np.full_like(across, 255)
        blue = np.where(down > across - number * 4, 220, 30)
        yield np.dstack([across * 255 // width, 255 - down * 255 // height, blue, alpha]).astype(np.uint8)


def test_video_has_the_same_colours_on_both(tmp_path):
    videos = {
        "rec-709": ("backdrop", coloured_frames(False), "h264", {}),
        "full-601": ("backdrop", coloured_frames(False, 180, 102), "h264", {"matrix": "ITU601", "full_range": True}),
        "over-black": ("backdrop", coloured_frames(True), "vp9", {}),
        "alpha": ("sting-lose", coloured_frames(True), "vp9", {}),
        "pictures": ("sting-lose", coloured_frames(True, 160, 90), "png", {}),
    }
    for theme, (name, frames, codec, options) in videos.items():
        write_video(tmp_path / theme / "art" / name, frames, codec, **options)
        (tmp_path / theme / "theme.toml").touch()
    found = run("videos", *(tmp_path / theme for theme in videos))
    assert [name for name, frame in found.items() if not frame["deferred"]] == []
    assert {name: frame["differing"] for name, frame in found.items() if frame["differing"] > MOST_DIFFERING} == {}


@pytest.mark.parametrize(
    "renderer",
    [
        "llvmpipe (LLVM 15.0.6, 256 bits)",
        "softpipe",
        "Software Rasterizer",
        "zink (llvmpipe (LLVM 15.0.6, 256 bits))",
        "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)",
        "D3D12 (Microsoft Basic Render Driver)",
        "GDI Generic",
        "Apple Software Renderer",
    ],
)
def test_a_software_renderer_is_known(renderer):
    assert is_software(renderer)


@pytest.mark.parametrize(
    "renderer",
    [
        "NVIDIA RTX A4000/PCIe/SSE2",
        "AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)",
        "Mesa Intel(R) UHD Graphics 630 (CFL GT2)",
        "Apple M2",
    ],
)
def test_a_gpu_is_not_taken_for_software(renderer):
    assert not is_software(renderer)
