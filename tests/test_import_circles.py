"""No module imports itself by way of others, not even from inside a function."""

import graphlib

import grimp


def test_the_modules_can_be_put_in_order():
    graph = grimp.build_graph("studio", "ui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    in_order = list(graphlib.TopologicalSorter(imports).static_order())  # A circle raises, and is named.
    assert in_order.index("ui.graphics.video.reader") < in_order.index("ui.graphics.theme.reading")
