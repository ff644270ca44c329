"""A card's rules text, generated from its data in our own words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from . import vocabulary as v
from .card import Card, CardSet

_HEADS: dict[v.Head, str] = {
    "cost": "Extra cost",
    "play": "On play",
    "attacks": "On attacking",
    "defended": "On being defended",
    "defends": "On defending",
    "hit": "On a hit",
    "hit_hero": "On hitting a hero",
    "chain_close": "When its chain closes",
    "turn_start": "As your turn starts",
    "turn_end": "As your turn ends",
    "you_discard": "When you discard",
    "you_attack": "When you attack",
    "weapon_hit": "When your weapon hits",
    "aura_lost": "When you lose an Illusionist aura that is no token",
    "foe_activates": "When the foe uses an ability",
    "static": "Always",
    "from_banished": "Playable while banished",
    "weapon_attack": "Attack",
    "action": "Action",
    "instant": "Instant",
    "defence_reaction": "Defence reaction",
    "banished_action": "Action while banished",
}
_WHO: dict[v.Whose, str] = {
    "you": "you",
    "foe": "the foe",
    "each_foe": "each foe",
    "everyone": "everyone",
    "chosen_hero": "a chosen hero",
    "hurt": "each hero hurt this turn",
    "any": "anyone",
}
_OWNERS = {"you": "your", "hurt": "each hurt hero's"}
_ZONES = {
    "top": "the top of {} deck",
    "bottom": "the bottom of {} deck",
    "arsenal_up": "{} arsenal, face up",
    "banished": "{} banished zone",
}
_OBJECTS: dict[v.Object, str] = {
    "this": "this",
    "it": "that card",
    "attack": "the attack",
    "chosen_weapon": "a weapon of yours",
}
_AMOUNTS: dict[v.AmountWord, str] = {
    "all": "all {}s",
    "some": "one or more {}s",
    "half_d6": "1 {} for every 2 pips on a six-sided die",
    "defenders": "1 {} for each new defender",
    "hurt_count": "1 {} for each hero hurt this turn",
}
_FACTS: dict[v.Fact, str] = {
    "always": "nothing forbids it",
    "fused": "this was fused",
    "reprise": "a card from hand is defending",
    "attack_has_go_again": "the attack has go again",
    "attack_boosted": "the attack is above its printed power",
    "attacker_reacted": "the attacker has reacted",
    "own_action_phase": "it is your action phase",
    "less_life_than_foe": "the foe has more life than you",
    "foe_has_soul": "the foe's soul holds a card",
}
_TESTS: dict[v.CardsTest | v.CountTest, str] = {
    "was": "that included {}",
    "pitched": "you pitched {} for this",
    "played": "you played {} this turn",
    "attacked_with": "you attacked with {} this turn",
    "has_banished": "you banished {} this turn",
    "defended_by": "{} defends",
    "defenders_below": "fewer than {} cards defend, equipment aside",
    "hits_this_turn": "its hits this turn come to {}",
}
_QUALITIES = {
    "rune_gated": "that came by rune gate",
    "blood_debt": "with blood debt",
    "min_power": "of power {} or more",
    "min_cost": "of cost {} or more",
    "max_cost": "of cost {} or less",
}
_NOUNS = {"attack_card": "attack action", "non_attack": "non-attack action"}
_PLAIN: dict[type, str] = {
    v.DoRevealTop: "show your top card",
    v.DoShuffle: "shuffle your deck",
    v.DoIntimidate: "intimidate",
    v.DoActionPoint: "gain an action point",
    v.DoExtraAttack: "that weapon may attack once more this turn",
    v.DoAddCounter: "this gains a lasting +1 power counter",
    v.DoClearCounters: "this loses its power counters",
}


def card_text(cards: CardSet) -> dict[str, str]:
    return {card.name: f"{figures(card)}. {rules_text(card)}".strip() for card in cards.cards}


def figures(card: Card) -> str:
    """The type line and the printed numbers."""
    numbers = {"pitch": card.pitch, "cost": card.cost, "power": card.power, "defence": card.defence}
    numbers |= {"life": card.life or None, "intellect": card.intellect or None}
    printed = (f"{name} {number}" for name, number in numbers.items() if number is not None)
    return ", ".join([" ".join(card.types).title(), *printed])


@lru_cache(maxsize=2048)
def rules_text(card: Card) -> str:
    """Keywords, then abilities. Empty for a card that is only its figures."""
    sentences = [*_keywords(card), *map(ability_text, card.abilities)]
    if card.by_hand:
        sentences.append("Played by hand: the table applies the real card's text")
    return " ".join([*(f"{s[0].upper()}{s[1:]}." for s in sentences), card.reminder]).strip()


def ability_text(ability: v.Ability) -> str:
    head = _HEADS[ability.head]
    if ability.condition:
        always = ability.condition == v.IfFact("always")
        return head if always else f"{head} if {_condition(ability.condition)}"
    if ability.head == "weapon_attack":
        return f"{head} (pay {ability.cost}, once a turn)"
    terms = {
        f"pay {ability.cost}": ability.cost,
        "destroy this": ability.destroy,
        "banish a soul card": ability.soul,
        "once a turn": ability.once,
    }
    price = ", ".join(term for term, applies in terms.items() if applies)
    return f"{head}{f' ({price})' if price else ''}: {'; '.join(map(step_text, ability.steps))}"


def step_text(step: v.Step) -> str:
    """What a step does, as a phrase. It also labels that step when it is one of a choice."""
    match step:
        case v.DoIf():
            return f"if {_condition(step.condition)}, {_then(step.steps)}"
        case v.DoMay():
            return f"you may {_then(step.steps)}"
        case v.DoEither() | v.DoAnyOf():
            count = "one" if isinstance(step, v.DoEither) else "any"
            return f"choose {count} of " + " / ".join(f"[{step_text(s)}]" for s in step.steps)
        case v.DoOnce():
            return f"once a turn, {_then(step.steps)}"
        case v.DoUnlessPays():
            return f"unless the foe pays {step.n}, {_then(step.steps)}"
        case v.DoWatch():
            return f'through the foe\'s next turn, you have "{ability_text(step.ability)}"'
        case v.DoMove():
            return _move(step)
        case v.DoDraw():
            return f"{_does(step.who, 'draw')} {_count(step.amount, 'card')}"
        case v.DoDiscard():
            return f"{_does(step.who, 'discard')} {_count(step.amount, _picked(step.pick, 'card'))}"
        case v.DoOpt():
            return f"opt {step.n}"
        case v.DoDamage() | v.DoArcane():
            sort = "arcane damage" if isinstance(step, v.DoArcane) else "damage"
            return f"{_does(step.who, 'take')} {_count(step.amount, sort, '')}"
        case v.DoLoseLife() | v.DoHeal():
            verb = "gain" if isinstance(step, v.DoHeal) else "lose"
            return f"{_does(step.who, verb)} {_count(step.amount, 'life', '')}"
        case v.DoPrevent():
            return f"stop {_count(step.amount, 'damage', '')} that would reach you this turn"
        case v.DoToken():
            return f"{_does(step.who, 'get')} {_count(step.amount, f'{step.name} token')}"
        case v.DoFreeze():
            return "freeze an ally" if step.what == "ally" else "freeze the foe's arsenal"
        case v.DoResources():
            return f"gain {_count(step.amount, 'resource')}"
        case v.DoAurasAttack():
            weapon = f"a weapon of power {step.power} and cost {step.cost}, with go again"
            return f"in your action phase, each of your Illusionist auras is {weapon}"
        case v.DoReact(modifiers=v.UNCHANGED):
            return f"needs {_a(_cards(step.only, 'attack'))} under way"
        case (
            v.DoSelf()
            | v.DoGive()
            | v.DoNext()
            | v.DoReact()
            | v.DoEach()
            | v.DoFirst()
            | v.DoFoeCards()
        ):
            until = " until the turn ends" if isinstance(step, v.DoGive) else ""
            return f"{_modified(step)} has {modifiers_text(step.modifiers)}{until}"
    return _PLAIN[type(step)]


def modifiers_text(modifiers: v.Modifiers) -> str:
    changes = {
        f"{modifiers.power:+} power": modifiers.power,
        f"{modifiers.defence:+} defence": modifiers.defence,
        f"{-modifiers.cheaper:+} cost": modifiers.cheaper,
        "go again": modifiers.go_again,
        "dominate": modifiers.dominate,
        "overpower": modifiers.overpower,
    }
    gained = (f'"{ability_text(ability)}"' for ability in modifiers.gains)
    return " and ".join([*(change for change, made in changes.items() if made), *gained])


def _keywords(card: Card) -> Iterator[str]:
    yield from (keyword.replace("_", " ") for keyword in card.keywords)
    valued = {
        "only for {}": card.specialization,
        "fusion ({})": " and ".join(element.title() for element in card.fusion),
        "may use {} cards": " and ".join(element.title() for element in card.essence),
        "arcane barrier {}": card.arcane_barrier,
        "ward {}": card.ward,
    }
    yield from (words.format(value) for words, value in valued.items() if value)


def _modified(step: v.Step) -> str:
    attack = _cards(getattr(step, "only", v.ANY), "attack")
    match step:
        case v.DoGive():
            return _OBJECTS[step.to]
        case v.DoNext():
            return f"your next {attack} this turn"
        case v.DoReact():
            return f"your current {attack}"
        case v.DoEach():
            return f"every {attack} of yours this turn"
        case v.DoFirst():
            return f"your first {attack} of each turn"
        case v.DoFoeCards():
            return "every attack action of the foe"
    return "this"


def _move(step: v.DoMove) -> str:
    source = step.source
    if source.zone == "this":
        return f"put this {_into(step.to, 'your')}"
    own = source.whose == "you"
    noun, qualities = _described(step.only, "card")
    cards = " ".join([_count(step.amount, _picked(step.pick, noun)), *qualities])
    start = _zone(source.zone, _OWNERS.get(source.whose, f"{_WHO[source.whose]}'s"))
    return f"put {cards} from {start} {_into(step.to, 'your' if own else 'their')}"


def _zone(zone: str, whose: str) -> str:
    return _ZONES.get(zone, f"{{}} {zone}").format(whose)


def _into(zone: v.Zone, whose: str) -> str:
    return f"{'on' if zone in ('top', 'bottom') else 'into'} {_zone(zone, whose)}"


def _picked(pick: v.Pick | None, noun: str) -> str:
    return {"random": "random ", "choose": "chosen ", None: ""}[pick] + noun


def _then(steps: Sequence[v.Step]) -> str:
    return ", then ".join(map(step_text, steps))


def _does(who: v.Who, verb: str) -> str:
    return verb if who == "you" else f"{_WHO[who]} {verb}s"


def _count(amount: v.Amount, noun: str, plural: str = "s") -> str:
    if amount.word:
        return _AMOUNTS[amount.word].format(noun)
    return f"{amount.n} {noun}{plural if amount.n != 1 else ''}"


def _condition(condition: v.Condition) -> str:
    match condition:
        case v.IfFact():
            return _FACTS[condition.fact]
        case v.IfCards():
            return _TESTS[condition.test].format(_a(_cards(condition.only, "card")))
        case v.IfCount():
            return _TESTS[condition.test].format(condition.n)
        case v.IfCameFrom():
            return f"this came from {_zone(condition.zone, 'your')}"
        case v.IfAll() | v.IfAny():
            parts = (
                f"({_condition(part)})" if isinstance(part, v.IfAll | v.IfAny) else _condition(part)
                for part in condition.parts
            )
            return (" and " if isinstance(condition, v.IfAll) else " or ").join(parts)


def _cards(only: v.CardFilter, noun: str) -> str:
    noun, qualities = _described(only, noun)
    return " ".join([noun, *qualities])


def _described(only: v.CardFilter, noun: str) -> tuple[str, list[str]]:
    """The noun with the words that go before it, and those that go after."""
    before, after = [], []
    for part in only.parts if only.test == "and" else (only,):
        if part.test in _NOUNS and noun not in _NOUNS.values():
            noun = _NOUNS[part.test]
        elif part.test in _QUALITIES:
            after.append(_QUALITIES[part.test].format(part.n))
        elif part.test == "type":
            before.append(part.word.title())
        elif part.test == "or" and all(choice.test == "type" for choice in part.parts):
            before.insert(0, " or ".join(choice.word.title() for choice in part.parts))
        elif part.test != "any":
            choices = part.parts if part.test == "or" else (part,)
            after.append(f"(that is {' or '.join(_a(_cards(c, 'card')) for c in choices)})")
    return " ".join([*before, noun]), after


def _a(words: str) -> str:
    return f"{'an' if words[0] in 'aeiouAEIOU' else 'a'} {words}"
