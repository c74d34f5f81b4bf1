"""Sharing an exchange's successes among attack, defence, recovery and potencies (HD4, HD8 to HD18)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from rules.core.events import Card, Event, event
from rules.core.fields import Ask, Choice, Id, Ids, between, label
from rules.core.moves import Answer, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed, sentence
from rules.heroes_of_destiny import potencies
from rules.heroes_of_destiny.damage import RECOVERY_COST, recovery_prospect
from rules.heroes_of_destiny.dreams import in_peril
from rules.heroes_of_destiny.exchanges import as_target, asked, attackers, open_exchange
from rules.heroes_of_destiny.margins import Attacked, Outcome
from rules.heroes_of_destiny.opponents import health_left, opponents_standing
from rules.heroes_of_destiny.pool import in_pool, successes
from rules.heroes_of_destiny.potencies import BERSERKER, FLASHING_BLADES, PAIN_RAGE, POTENCIES, TAKE_IT, WILD_AGGRESSION
from rules.heroes_of_destiny.rolling import named, or_none
from rules.heroes_of_destiny.state import POOL, Chair, Character, Shares, Table, Tier, Turn

Count = Annotated[int, between(0, 99)]


def _potency(name: str, more: str = "") -> object:
    tier = POTENCIES[name]
    return label(f"{name}{more} ({successes(tier.cost)}{' each' * bool(more)})", sentence(tier.effect), folded=True)


def spending(table: Table, shares: Shares) -> list[tuple[str, int]]:
    """Where the successes go, in words, and how many go there."""
    spent = [(f"attacking {table.name(id)}", number) for id, number in shares.attack.items()]
    spent += [(f"defence against {table.name(id)}", number) for id, number in shares.defence.items()]
    spent += [("the other action", shares.task), ("recovery", RECOVERY_COST * (shares.recovery == "bought"))]
    return [(what, number) for what, number in [*spent, *potencies.bought(shares).items()] if number]


@event("heroes_of_destiny.successes_shared")
class SuccessesShared(Event):
    scene: str
    character: str
    shares: Shares
    spent: list[tuple[str, int]]

    def apply(self, table: Table) -> None:
        open_exchange(table, self.scene).parts[self.character].shares = self.shares

    def tell(self, table: Table) -> Card:
        spent = listed([f"{number} on {what}" for what, number in self.spent] or ["no successes"])
        return Card(f"{table.name(self.character)} spends {spent}.", "HD4")


def _targets(chair: Chair) -> list[Character]:
    return [c for c in opponents_standing(chair.table, chair.scene.id) if c.id in asked(chair)[1].targets]


def _threats(chair: Chair) -> list[Character]:
    """Those who attack the hero, and those whom the hero's own attack could draw into a free one."""
    attacking = attackers(chair.table, chair.scene.id, asked(chair)[0])
    drawn = [c for c in _targets(chair) if any(a.effect == "free_attack" for a in c.sheet.abilities)]
    return attacking + [opponent for opponent in drawn if opponent not in attacking]


def _own_tiers(table: Table, hero: Character) -> dict[str, tuple[str, Tier]]:
    own = {name: tiers for name, tiers in table.state.potencies.items() if name in hero.sheet.potencies}
    return {f"{name}:{tier.cost}": (name, tier) for name, tiers in own.items() for tier in tiers}


class Share(Answer, tag="share"):
    title = "Share the successes"
    rule = "HD4"
    answers = ("share",)
    attack: Annotated[dict[Id, Count], label("Attack", "Each success above its defence deals 1 damage.")] = {}
    defence: Annotated[dict[Id, Count], label("Defend", "Each success short of its attack is 1 damage to you.")] = {}
    action: Annotated[int, between(0, 99), label("Successes for your other action")] = 0
    recover: Annotated[
        bool, label("Recover (1 success)", "Roll the dice that damage has knocked out: a 5 or more is back.")
    ] = False
    flashing_blades: Annotated[Id, _potency(FLASHING_BLADES)] = ""
    pain_rage: Annotated[Id, _potency(PAIN_RAGE)] = ""
    wild_aggression: Annotated[Id, _potency(WILD_AGGRESSION)] = ""
    steel_hope: Annotated[int, between(0, POOL), _potency(TAKE_IT, ": Hope dice")] = 0
    steel_destiny: Annotated[int, between(0, POOL), _potency(TAKE_IT, ": Destiny dice")] = 0
    berserker: Annotated[bool, _potency(BERSERKER)] = False
    tiers: Annotated[Ids, label("Other potencies", folded=True)] = []  # Each is a name, a colon and a cost.
    lose_destiny: Annotated[
        int,
        between(0, POOL),
        label("Damage knocks out", "A Hope die takes 2 damage, and a Destiny die 1.", folded=True),
    ] = 0
    dream: Annotated[Id, label("A Dream that you are defending", "It lets dice recover on a 4.", folded=True)] = ""

    @classmethod
    def cautious(cls, chair: Chair) -> Self:
        """Defend first, then recover if a die is out, then make the other action and the attack."""
        table, scene, (hero, part) = chair.table, chair.scene.id, asked(chair)
        targets, left = _targets(chair), part.successes or 0
        share = cls({opponent.id: 0 for opponent in targets})
        if not part.berserk:
            share.defence = {opponent.id: 0 for opponent in _threats(chair)}
            for opponent in attackers(table, scene, hero):
                share.defence[opponent.id] = min(left, opponent.sheet.attack)
                left -= share.defence[opponent.id]
            hurt = in_pool(table, scene, hero).size < POOL
            share.recover = hurt and left >= RECOVERY_COST and not in_peril(table, scene, hero)
            left -= RECOVERY_COST * share.recover
        if part.task:
            share.action = min(left, part.task.target)
            left -= share.action
        if targets:
            share.attack[targets[0].id] = left
        return share

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, scene, (hero, part) = chair.table, chair.scene.id, asked(chair)
        total, pool = part.successes or 0, in_pool(table, scene, hero)
        ask: dict[str, Sequence[Choice] | None] = {}
        note = "You rolled no successes, so there is nothing to share."
        if total:
            ask["attack"] = [as_target(table, scene, opponent) for opponent in _targets(chair)]
            if not part.berserk:
                ask["defence"] = [Choice(c.id, f"Against {c.name} (attack {c.sheet.attack})") for c in _threats(chair)]
                could_help = pool.size < POOL or _threats(chair)
                ask["recover"] = None if could_help and not in_peril(table, scene, hero) else []
            ask["action"] = None if part.task else []
            ask.update(fields := cls._ask_potencies(chair, total))
            note = "A cautious share is filled in: change it as you like."
            note += " Your potencies are under “More choices”." * any(choices != [] for choices in fields.values())
        if pool.hope and pool.destiny and _threats(chair):
            ask["lose_destiny"] = [Choice(0, "Hope dice, while they last")] + [
                Choice(n, f"Up to {counted(n, 'Destiny die', 'Destiny dice')}, then Hope")
                for n in range(1, pool.destiny + 1)
            ]
        if not part.berserk:
            ask["dream"] = or_none([Choice(d.name, f"{d.name} {d.now}") for d in hero.sheet.dreams if d.now])
        yield Offer(cls.cautious(chair), "" if total else "Take what comes", ask, note=note)

    @staticmethod
    def _ask_potencies(chair: Chair, total: int) -> Ask:
        hero = asked(chair)[0]
        pool = in_pool(chair.table, chair.scene.id, hero)
        on = or_none([Choice(opponent.id, f"On {opponent.name}") for opponent in _targets(chair)], "No")
        fields: dict[str, Ask] = {
            FLASHING_BLADES: {"flashing_blades": on},
            PAIN_RAGE: {"pain_rage": on},
            WILD_AGGRESSION: {"wild_aggression": on},
            TAKE_IT: {"steel_hope": None if pool.hope else [], "steel_destiny": None if pool.destiny else []},
            BERSERKER: {"berserker": None},
        }
        ask: dict[str, Sequence[Choice] | None] = {}
        for name, tier in POTENCIES.items():
            if name in hero.sheet.potencies and tier.cost <= total:
                ask.update(fields[name])
        ask["tiers"] = [
            Choice(key, f"{name} ({successes(tier.cost)}): {tier.effect}")
            for key, (name, tier) in _own_tiers(chair.table, hero).items()
            if tier.cost <= total
        ]
        return ask

    def _chosen_tiers(self, table: Table, hero: Character) -> dict[str, Tier]:
        own = _own_tiers(table, hero)
        if not set(self.tiers) <= set(own):
            raise Refusal(f"Choose potencies that {hero.name} has.", "HD18")
        chosen = dict(own[key] for key in self.tiers)
        if len(chosen) < len(self.tiers):
            raise Refusal("A potency is used once in an exchange, so choose one of its tiers.", "HD18")
        return chosen

    def checked(self, chair: Chair) -> Shares:
        table, scene, (hero, part) = chair.table, chair.scene.id, asked(chair)
        declared, pool = {opponent.id for opponent in _targets(chair)}, in_pool(table, scene, hero)
        aimed = {*self.attack, *filter(None, (self.flashing_blades, self.pain_rage, self.wild_aggression))}
        if not aimed <= declared or (self.action and not part.task):
            raise Refusal("Successes go only to the attacks and actions that were declared.", "HD4")
        if not set(self.defence) <= {opponent.id for opponent in _threats(chair)}:
            raise Refusal(f"Defend only against opponents who can attack {hero.name}.", "HD8")
        reckless = part.berserk or bool(self.wild_aggression)
        if reckless and (self.recover or any(self.defence.values())):
            why, rule = ("A berserk hero has", "HD17") if part.berserk else (f"{WILD_AGGRESSION} allows", "HD15")
            raise Refusal(f"{why} no defence or recovery in this exchange. Put no successes there.", rule)
        if self.steel_hope > pool.hope or self.steel_destiny > pool.destiny:
            raise Refusal(f"Each die is steeled once, and {hero.name} has {pool} in the pool.", "HD16")

        dreams = hero.sheet.dreams
        shares = Shares(
            attack=self.attack,
            defence=self.defence,
            task=self.action,
            recovery="free" if in_peril(table, scene, hero) and not reckless else "bought" if self.recover else "",
            dream=dreams.index(named(dreams, self.dream, "a Dream", "HD11")) if self.dream else None,
            lose_destiny=self.lose_destiny,
            flashing_blades=self.flashing_blades,
            pain_rage=self.pain_rage,
            wild_aggression=self.wild_aggression,
            steel_hope=self.steel_hope,
            steel_destiny=self.steel_destiny,
            berserker=self.berserker,
            tiers=self._chosen_tiers(table, hero),
        )
        if lacking := [name for name in potencies.bought(shares) if name not in hero.sheet.potencies]:
            raise Refusal(f"{hero.name} does not have {listed(lacking, 'or')}.", "HD3")
        spent, total = sum(number for _, number in spending(table, shares)), part.successes or 0
        if spent > total:
            raise Refusal(f"That spends {spent}, but {hero.name} has {successes(total)}.", "HD4")
        return shares

    def weigh(self, chair: Chair) -> list[str]:
        table, scene, (hero, part) = chair.table, chair.scene.id, asked(chair)
        outcome = Outcome(table, scene, hero, part, self.checked(chair))
        spent, total = sum(number for _, number in spending(table, outcome.shares)), part.successes or 0
        lines = [f"{spent} of {successes(total)} spent" + (f", {total - spent} to spare." if spent < total else ".")]
        felled = set()
        for happened in outcome.events:
            lines.append(happened.tell(table).text)
            if isinstance(happened, Attacked):
                opponent = table.characters[happened.opponent]
                if happened.damage >= health_left(table, scene, opponent):
                    felled.add(opponent.id)
                    lines.append(f"{opponent.name} falls.")
        lines += [f"{c.name} calls for aid, unless it falls." for c in outcome.callers if c.id not in felled]
        if outcome.recovers:
            free = "A Dream is in peril, so recovery is free. " * (outcome.shares.recovery == "free")
            lines.append(free + recovery_prospect(outcome.out, outcome.dream))
        if outcome.out.size == POOL:
            lines.append(f"{hero.name} is out of the Scene{' unless a die recovers' * outcome.recovers}.")
        return lines

    def play(self, turn: Turn) -> None:
        shares = self.checked(turn)
        turn.emit(SuccessesShared(turn.scene.id, asked(turn)[0].id, shares, spending(turn.table, shares)))
