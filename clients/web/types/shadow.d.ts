// The Shadow's view, as games/shadow/views.py defines it. Members that hold a default are left out.
declare namespace Shadow {
  interface Face {
    name: string;
    kind: string;
    types?: string[];
    pitch?: number;
    cost?: number;
    power?: number;
    defence?: number;
    text?: string;
  }

  /** A card with a handle. `power` and `defence` are what it has gained or lost. */
  interface Card {
    handle: number;
    name: string;
    power?: number;
    defence?: number;
    bonus?: string;
    spent?: boolean;
  }

  interface Ally {
    handle: number;
    name: string;
    facing: number;
    power: number;
    life: number;
    damage?: number;
    runes?: number;
    keywords?: string[];
    frozen?: boolean;
    attachments?: Card[];
    tokens?: string[];
  }

  interface Hero {
    seat: number;
    hero: string;
    life: number;
    paper?: boolean;
    resources?: number;
    actions?: number;
    shield?: number;
    deck_size?: number;
    hand_size?: number;
    arsenal_size?: number;
    hand?: Card[];
    arsenal?: Card[];
    gear?: Card[];
    permanents?: Card[];
    chain?: Card[];
    pitch?: string[];
    graveyard?: string[];
    banished?: string[];
    soul?: string[];
    effects?: string[];
    frailty?: number;
    conceded?: boolean;
  }

  interface Enemy {
    deck_size: number;
    allies?: Ally[];
    support?: Card[];
    table?: Card[];
    revealed?: string[];
    tokens?: string[];
    graveyard?: string[];
    banished?: string[];
    intimidated?: number;
    frozen?: number;
  }

  interface Attack {
    seat: number;
    attacker: Card;
    foe: number;
    power: number;
    defence?: number;
    target?: Card;
    keywords?: string[];
    defenders?: Card[];
  }

  interface View {
    round: number;
    active: number;
    phase: string;
    heroes: Hero[];
    shadow: Enemy;
    attack: Attack | null;
    to_attack: number[];
    faces: Face[];
    ending: string | null;
  }

  type Table = Scene<View>;
}
