"""What the Paperwork page needs: the live games, and what is left to do before their papers are written."""

from studio.app.running_show import RunningShow
from studio.app.services.past_games import PastGames
from studio.show.wrap import Unfinished, unfinished_in


class Wrap(PastGames):
    def __init__(self, show: RunningShow) -> None:
        super().__init__(show, live=True)

    def unfinished(self) -> list[Unfinished]:
        """It never waits."""
        show = self._show
        if not show.live:
            return [Unfinished("game", "This is a rehearsal. Go live to wrap the live record.")]
        return unfinished_in(show.snapshot, len(show.doubts), show.seals_without_key)
