"""Who must decide, and every legal command (L35)."""

from deckfold_domain import Option, Prompt

from .commands import Attack, Command, EndTurn, PickCard, Summon, UseItem
from .draft import must_pick
from .legal import attack_targets, item_targets, open_lanes
from .state import DRAFT_ROUNDS, SEATS, Creature, Player, State
from .wording import LANE_NAMES, summary

_END_TURN: Option[Command] = Option("End your turn", EndTurn())


def prompts(state: State) -> list[Prompt[Command]]:
    if state.phase == "battle":
        player, enemy = state.players[state.active], state.players[1 - state.active]
        text = f"Your turn {player.turn}, with {player.mana} of {player.max_mana} mana."
        options = (*_plays(player, enemy), *_attacks(player, enemy), _END_TURN)
        return [Prompt(state.active, "battle", text, options)]
    if state.phase == "over" or not state.triples:
        return []
    text = f"Pick card {len(state.triples)} of {DRAFT_ROUNDS} for your deck."
    picks: tuple[Option[Command], ...] = tuple(
        [Option(summary(card), PickCard(place)) for place, card in enumerate(state.triples[-1])]
    )
    return [Prompt(seat, "draft", text, picks) for seat in SEATS if must_pick(state, seat)]


def _plays(player: Player, enemy: Player) -> list[Option[Command]]:
    options: list[Option[Command]] = []
    lanes = open_lanes(player)
    for copy in player.hand:
        card = copy.card
        if card.cost > player.mana:
            continue
        if card.kind == "creature":
            what = f"Summon {card.name} #{copy.id} ({card.attack}/{card.defense}, {card.cost} mana)"
            for lane in lanes:
                label = f"{what} in the {LANE_NAMES[lane]} lane"
                options.append(Option(label, Summon(copy.id, lane)))
        else:
            what = f"Use {card.name} #{copy.id} ({card.cost} mana)"
            for target in item_targets(card, player, enemy):
                command = UseItem(copy.id, target.id if target else None)
                options.append(Option(f"{what} on {_label(target)}", command))
    return options


def _attacks(player: Player, enemy: Player) -> list[Option[Command]]:
    options: list[Option[Command]] = []
    for attacker in player.board:
        if attacker.ready:
            who = _label(attacker)
            for target in attack_targets(attacker, enemy):
                command = Attack(attacker.id, target.id if target else None)
                options.append(Option(f"Attack {_label(target)} with {who}", command))
    return options


def _label(target: Creature | None) -> str:
    if target is None:
        return "the opponent"
    return f"{target.card.name} #{target.id} ({target.attack}/{target.defense})"
