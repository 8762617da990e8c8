"""A sprite cache that tests and benchmarks can look into."""

from ui.graphics.engine.sprites import SpriteCache


class WatchedSpriteCache(SpriteCache):
    def __init__(self, loaded_theme, height=1080):
        super().__init__(loaded_theme, height / 1080)
        self.baked = 0

    def __contains__(self, sprite):
        return sprite in self._cache

    def _bake(self, sprite):
        self.baked += 1
        return super()._bake(sprite)
