"""What a translator needs to know of a caption: what its blanks mean, what is wrong with it, and if it is done."""

import re

from studio.common.text import listed
from ui.graphics.theme.captions import BEFORE, CAPTIONS
from ui.graphics.theme.model import MAX_CAPTION_LENGTH

_MEANINGS = {
    "amount": "the amount",
    "bank": "the money that the contestant holds",
    "label": "the chest's letter or name",
    "left": "how many chests are left",
    "multiplier": "what the amounts are multiplied by",
    "roll": "the number that was rolled",
    "safe": "how many of them are safe",
    "title": "the game's title in the rules",
    "total": "out of how many",
    "winnings": "the prize that was really won",
}
_COUNTS = {  # what {count} is, in each caption that has it
    "to_go": "the sections still to go",
    "odds": "the ways in which it can happen",
    "jump_count": "the amounts that jump together",
    "recap_more": "the winners who are not listed",
    **dict.fromkeys(("host_top", "host_safe", "host_fatal"), "the ways in which it can happen"),
}


def meaning_of(key: str, blank: str) -> str:
    caption = CAPTIONS[key]
    meaning = (_COUNTS[key] if blank == "count" else _MEANINGS[blank]).capitalize()
    if blank != caption.figure:
        return meaning
    side = "first" if caption.usual_side == BEFORE else "last"
    return f"{meaning}. Put it where it belongs; without it, your words come {side}."


def fault_in(key: str, words: str) -> str:
    """Says why a theme could not have these words as that caption, or gives ""."""
    caption = CAPTIONS[key]
    allowed = [f"{{{blank}}}" for blank in caption.blanks]
    cure = f"Use only {listed(allowed)}." if allowed else "This caption has no blanks, so take the braces out."
    for found in re.findall(r"{[^{}]*}|[{}]", words):
        if len(found) == 1:
            return f"There is a {found} on its own. {cure}"
        if found not in allowed:
            return f"{found} cannot be filled in here. {cure}"
    if words.count(f"{{{caption.figure}}}") > 1:
        return f"{{{caption.figure}}} is there twice. Take one out."
    if len(words) > MAX_CAPTION_LENGTH:
        return f"It has {len(words)} characters, and the most is {MAX_CAPTION_LENGTH}."
    return ""
