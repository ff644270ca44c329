"""What the notation cannot rule out: figures, keywords and words that are out of place."""

from collections.abc import Collection, Iterator

from deckfold_domain.errors import did_you_mean

from . import vocabulary as v
from .card import Card, steps_within

Mistakes = Iterator[tuple[str, str]]
"""Each is a field, and what is wrong with it."""

_ONLY_STATIC = (v.DoFirst, v.DoFoeCards, v.DoAurasAttack)
_STATIC = (v.DoIf, v.DoSelf, *_ONLY_STATIC)
_OF_AN_ATTACK = ("attacks", "defended", "hit", "hit_hero", "chain_close")
_GAINED = (*_OF_AN_ATTACK, "static")
_WHEN_PLAYED = ("cost", "play", "from_banished", "banished_action")
_WATCHED = ("you_discard", "you_attack", "weapon_hit", "aura_lost", "foe_activates")
_IN_PLAY = (*_WATCHED, "turn_start", "turn_end", "action", "instant", "defence_reaction")
_CARDS_ONLY = (v.DoMove, v.DoDiscard)


def figure_mistakes(card: Card) -> Mistakes:
    hero, attacks = card.kind == "hero", card.kind == "attack" or card.on("weapon_attack")
    needs = {"cost": card.is_deck_card, "power": attacks, "life": hero, "intellect": hero}
    if not card.by_hand:
        needs["pitch"] = card.is_deck_card
    for field, needed in needs.items():
        value = getattr(card, field)
        given = value is not None if field in ("cost", "power") else bool(value)
        if needed and not given:
            yield field, "this is missing, and a card of this type needs it. Add it."
        elif given and not needed and not (field == "power" and card.kind == "weapon"):
            yield field, "a card of this type has none. Remove it, or change the type."
    if card.kind == "weapon" and card.slot not in ("1h", "2h"):
        yield "type", "add 1H or 2H."
    if card.kind == "equipment" and card.slot in (None, "1h", "2h"):
        yield "type", "add one of Head, Chest, Arms, Legs and Off-Hand."


def ability_mistakes(card: Card, tokens: Collection[str]) -> Mistakes:
    for place, ability in enumerate(card.abilities, 1):
        for mistake in (*_head(card, ability.head), *_steps(card, ability, tokens)):
            yield f"abilities[{place}]", mistake


def _head(card: Card, head: v.Head) -> Iterator[str]:
    if head == "weapon_attack" and card.kind != "weapon":
        yield "only a weapon has weapon_attack."
    elif head in _OF_AN_ATTACK and card.kind not in ("attack", "weapon"):
        yield f"this card never attacks. Pass it on, as in next(any, gains({head}: ...))."
    elif head in _WHEN_PLAYED and not card.is_deck_card:
        yield f"this card is never played, so it cannot have `{head}`."
    elif head in _IN_PLAY and card.is_deck_card and not card.is_permanent:
        yield f"`{head}` needs a card that stays in play. Add Aura or Item to the type."


def _steps(card: Card, ability: v.Ability, tokens: Collection[str]) -> Iterator[str]:
    static = ability.head == "static"
    for step in steps_within(ability.steps):
        word = step.__struct_config__.tag
        if static and not isinstance(step, _STATIC):
            yield f"`static` takes only if, self, first, foe_cards and auras_attack, not {word}."
        elif not static and isinstance(step, _ONLY_STATIC):
            yield f"{word} goes only under `static`."
        elif isinstance(step, v.DoReact) and card.kind != "attack_reaction":
            yield "only an attack reaction has react."
        elif isinstance(step, v.DoToken) and step.name not in tokens:
            yield f"no token is named {step.name!r}. {did_you_mean(step.name, tokens)}"
        elif isinstance(step, v.DoDiscard) and ability.head == "you_discard":
            yield "a discard here would set this ability off again. Use move instead."
        amount = getattr(step, "amount", v.ONE)
        if amount.word in ("all", "some") and not isinstance(step, _CARDS_ONLY):
            yield f"`{amount.word}` counts cards for move and discard. Give {word} a number."
        if isinstance(step, v.DoWatch):
            yield from _granted(card, step.ability, "watch", _WATCHED, tokens)
        for gained in getattr(step, "modifiers", v.UNCHANGED).gains:
            yield from _granted(card, gained, "gains", _GAINED, tokens)


def _granted(
    card: Card, ability: v.Ability, word: str, heads: Collection[str], tokens: Collection[str]
) -> Iterator[str]:
    if ability.head not in heads:
        yield f"{word} cannot take `{ability.head}`. Choose from: {', '.join(heads)}."
    yield from _steps(card, ability, tokens)
