"""One standard deck: the names of its cards, and who is dealt which."""

from collections.abc import Callable, Mapping, Sequence

from kit.core import BadInput
from kit.core.words import quoted

HAND = 2
SUITS = {"♥": "hearts", "♠": "spades", "♦": "diamonds", "♣": "clubs"}
SERIES = {
    "J": "Jacks", "K": "Kings", "Q": "Queens", "A": "Aces", "10": "tens", "9": "nines", "8": "eights",
    "7": "sevens", "6": "sixes", "5": "fives", "4": "fours", "3": "threes", "2": "twos",
}  # fmt: skip
PICKS = SUITS | SERIES
DECK = tuple(rank + suit for rank in SERIES for suit in SUITS)
FACE_CARDS = DECK[:12]
MOST_PLAYERS = len(DECK) // HAND

_PAIRS = (
    *(("J" + suit, "K" + suit) for suit in SUITS),
    *((rank + one, rank + other) for rank in SERIES for one, other in ("♥♦", "♠♣")),
)
_WRITTEN = {
    **{word.lower(): pick for pick, name in PICKS.items() for word in (pick, pick + "s", name, name[:-1])},
    **dict(zip("♡♤♢♧hsdc", [*SUITS] * 2, strict=True)),
    "❤": "♥",
    "six": "6",
}


def read_pick(text: object, whose: str) -> str:
    """A suit or series as a person would write it: "hearts", "♥", "Kings"."""
    # Phones add a variation selector to a suit's symbol.
    word = str(text).replace("\ufe0f", "").replace("\ufe0e", "").replace("'", "").replace("’", "").strip().lower()
    if word not in _WRITTEN:
        raise BadInput(
            f"The suit of {whose} cannot be {quoted(text)}: "
            "give hearts, spades, diamonds or clubs, or a series such as Kings."
        )
    return _WRITTEN[word]


def read_card(text: str) -> str:
    """A card's face from "K♥" or "kh"."""
    word = text.replace("\ufe0f", "").strip()
    face = word[:-1].upper() + _WRITTEN.get(word[-1:].lower(), "")
    if face not in DECK:
        raise BadInput(f"No card is called {quoted(text)}: write its rank and suit, such as K♥ or KH.")
    return face


def deal(
    ring: Sequence[str], picks: Mapping[str, str], before: Mapping[str, Sequence[str]], name: Callable[[str], str]
) -> dict[str, list[str]]:
    """Two faces for each player. Picks are met first, and everyone keeps what they had `before` where they can."""
    stock = FACE_CARDS if len(ring) * HAND <= len(FACE_CARDS) else DECK
    in_use = {face for key in ring for face in before.get(key, ())}
    dealt: dict[str, str] = {}

    def wanted(key: str) -> list[str]:
        pick, own = picks[key], before.get(key, ())
        faces = [face for face in DECK if pick in (face[:-1], face[-1])]
        faces = [face for face in faces if pick in SERIES or face in stock or face in own]
        return sorted(faces, key=lambda face: (face not in own, face not in FACE_CARDS, face in in_use))

    def take_one(key: str, tried: set[str]) -> bool:
        """Takes a free card, or one whose taker can be given another."""
        for face in sorted(wanted(key), key=lambda face: face in dealt):
            if face not in tried and dealt.get(face) != key:
                tried.add(face)
                if face not in dealt or take_one(dealt[face], tried):
                    dealt[face] = key
                    return True
        return False

    for key, pick in picks.items():
        if not all(take_one(key, set()) for _ in range(HAND)):
            raise BadInput(
                f"{name(key)} cannot have {PICKS[pick]}: the others' picks leave too few of those cards. "
                "Choose another suit, or a series such as Queens or Aces."
            )
    others = [key for key in ring if key not in picks]
    for key in others:
        if key in before and not dealt.keys() & set(before[key]):
            dealt |= dict.fromkeys(before[key], key)
    for key in others:
        if key not in dealt.values():
            free = [face for face in FACE_CARDS if face not in dealt]
            free = free if len(free) >= HAND else [face for face in DECK if face not in dealt]
            dealt |= dict.fromkeys(next((pair for pair in _PAIRS if set(pair) <= set(free)), free[:HAND]), key)
    return {key: [face for face in DECK if dealt.get(face) == key] for key in ring}
