"""What a bot reads (L39 to L45, L58)."""

from msgspec import Struct
from msgspec.structs import replace

from deckfold_client import Event
from deckfold_domain.games.locm.cards import Card, letters
from deckfold_domain.games.locm.state import Creature
from deckfold_domain.games.locm.views import PlayerView, View

_KINDS = ("creature", "green", "red", "blue")


class Memory(Struct, frozen=True):
    """What a block shows and a view does not."""

    turns: int = 0  # Of both players.
    active: int | None = None
    draws: int = 0  # The attempts with which this turn began (L42).
    this_turn: tuple[str, ...] = ()  # Action lines (L43).
    last_turn: tuple[str, ...] = ()
    touched: frozenset[int] = frozenset()  # Creatures that have fought or met an item (L45).


def remember(memory: Memory, event: Event) -> Memory:
    data = event.data
    match event.type:
        case "turn_started":
            turns, done = memory.turns + 1, memory.this_turn
            return Memory(turns, data["seat"], data["draws"], (), done, memory.touched)
        case "creature_summoned":
            word, card, aim, touched = "SUMMON", data["creature"], data["lane"], set()
        case "item_used" | "attack_made":
            word, role = ("USE", "item") if event.type == "item_used" else ("ATTACK", "attacker")
            card, aim = data[role], data["target"]["id"] if data["target"] else -1
            touched = {card["id"], aim}
        case _:
            return memory
    line = _line(card["number"], word, card["id"], aim)
    return replace(memory, this_turn=(*memory.this_turn, line), touched=memory.touched | touched)


def block(view: View, seat: int, memory: Memory) -> str:
    if view.phase in ("draft", "constructed"):
        return "".join(f"{line}\n" for line in _building(view, seat))
    return "".join(f"{line}\n" for line in _battle(view, seat, memory))


def _building(view: View, seat: int) -> list[str]:
    if view.phase == "draft":
        # L41: P1 is always shown that P0 has picked, and P0 never that P1 has.
        players = [_line(30, 0, view.round - 1 + ahead, 25, 0) for ahead in (0, seat)]
    else:
        players = [_line(30, 0, 0, 0)] * 2
    cards = [_card(view, card, -1) for card in view.triple or view.cards]
    return [*players, "0 0", str(len(cards)), *cards]


def _battle(view: View, seat: int, memory: Memory) -> list[str]:
    me, other = view.players[seat], view.players[1 - seat]
    cards = [_card(view, copy.card, copy.id) for copy in me.hand]
    for location, player in ((1, me), (-1, other)):
        for creature in player.board:
            card = creature.card
            if view.version == "1.2" and creature.id in memory.touched:
                card = replace(card, own_health=0, enemy_health=0, draw=0)
            cards.append(_card(view, card, creature.id, location, creature))
    return [
        _player(view, me, memory.draws),
        _player(view, other, other.next_draw),
        _line(other.hand_count, len(memory.last_turn)),
        *memory.last_turn,
        str(len(cards)),
        *cards,
    ]


def _player(view: View, player: PlayerView, draw: int) -> str:
    rune = [max(player.runes, default=0)] if view.version == "1.2" else []
    return _line(player.health, player.max_mana, player.deck_count, *rune, draw)


def _card(
    view: View, card: Card, id: int, location: int = 0, creature: Creature | None = None
) -> str:
    now = creature or card
    return _line(
        card.number,
        id,
        location,
        _KINDS.index(card.kind),
        card.cost,
        now.attack,
        now.defense,
        letters(now.keywords),
        card.own_health,
        card.enemy_health,
        card.draw,
        *([] if view.version == "1.2" else [card.area]),
        creature.lane if creature else -1,
        "",  # L40: the line ends with a space.
    )


def _line(*fields: object) -> str:
    return " ".join(map(str, fields))
