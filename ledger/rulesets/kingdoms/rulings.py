"""What the GM's decrees do."""

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE, Audience
from ledger.core.base.names import title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import (
    almanac,
    atlas,
    characters,
    decrees,
    deeds,
    discovery,
    estates,
    omens,
    orders,
    rules,
    sea,
    sight,
    travel,
    zones,
)
from ledger.rulesets.kingdoms.almanac import A_DAY, Almanac
from ledger.rulesets.kingdoms.holdings import Character, Plan
from ledger.rulesets.kingdoms.scene import Scene
from ledger.rulesets.kingdoms.tables import LONGEST_TURN


def _subject(scope: Scope, decree: Deed) -> Kingdom | None:
    """The kingdom whose people a decree is about."""
    match decree:
        case orders.Act(character=ref) | decrees.Handling(traveller=ref):
            return scope.game.kingdom(ref.partition("/")[0])
        case decrees.NewCharacter():
            return scope.game.kingdom(decree.realm)
    return None


def readers(scope: Scope, decree: Deed) -> Audience:
    subject = _subject(scope, decree)
    return subject.sheet if subject else EVERYONE


def apply(clerk: Clerk, decree: Deed) -> None:
    if subject := _subject(clerk, decree):
        _on_people(Scene(clerk, subject, almanac.clock(clerk).now), decree)
    elif isinstance(decree, decrees.Next | decrees.SkipTime | decrees.Invent):
        _on_time(clerk, decree)
    else:
        _on_places(clerk, decree)
    if not almanac.running(clerk):
        sight.look_around(clerk)


def _on_time(clerk: Clerk, decree: Deed) -> None:
    world = clerk.game.world
    match decree:
        case decrees.Next():
            calendar = Almanac(clerk)
            unit = {"phases": 1, "days": A_DAY, "weeks": calendar.week, "months": calendar.month}
            if (phases := decree.count * unit[decree.unit]) > LONGEST_TURN * A_DAY:
                raise Impossible(rules.TURN, f"Over {LONGEST_TURN} days call for `rule skip`.")
            _plan(clerk, Plan(phases=phases))
        case decrees.SkipTime():
            _plan(clerk, almanac.skipping(decree.skip, decree.lifestep))
        case decrees.Invent(invention=invention):
            clock = almanac.clock(clerk)
            if invention in clock.invented:
                raise Impossible(rules.INVENTION, f"The world has {invention} already.")
            clock = replace(clock, invented=(*clock.invented, invention))
            clerk.change(world, clock, rules.INVENTION, f"{title(invention)} are invented.")


def _on_places(clerk: Clerk, decree: Deed) -> None:
    world = clerk.game.world
    match decree:
        case decrees.NewContinent():
            discovery.find_continent(clerk, decree.name)
        case decrees.NewRegion():
            discovery.find_region(clerk, atlas.continent(clerk, decree.continent), decree.name)
        case decrees.Range():
            one, other = atlas.region(clerk, decree.region), atlas.region(clerk, decree.other)
            if one.continent == other.continent:
                raise Impossible(rules.CONTINENTAL, "Those regions are on one continent.")
            discovery.join_continents(clerk, one, other, by_water=False)
        case decrees.Biome():
            place = replace(atlas.location(clerk, decree.location), biome=decree.biome, swamp=False)
            for kingdom in clerk.realms:
                omens.reshape(Scene(clerk, kingdom, almanac.clock(clerk).now), place.id)
            clerk.change(world, place, rules.BIOME, f"{place.name} is now {title(place.biome)}.")
        case decrees.Grant():
            taker = clerk.game.kingdom(decree.realm)
            estates.transfer(clerk, decree.location, taker, rules.TRANSFER)
        case decrees.OpenFight():
            zones.open_fight(clerk, decree.location, decree.size)
        case decrees.AddFoe():
            zones.add_foe(clerk, decree.location, decree.name, decree.score, decree.zone)
        case decrees.MoveFoe():
            zones.move_foe(clerk, decree.location, decree.name, decree.zone)
        case decrees.FellFoe():
            zones.fell_foe(clerk, decree.location, decree.name)
        case decrees.CloseFight():
            zones.close_fight(clerk, decree.location)


def _plan(clerk: Clerk, plan: Plan) -> None:
    world, text = clerk.game.world, f"The coming turn is to {'be' if plan.skip else 'last'} {plan}."
    if plan.id in world.holdings:
        clerk.change(world, plan, rules.TURN, text)
    else:
        clerk.add(world, plan, rules.TURN, text, to=EVERYONE)


def _on_people(scene: Scene, decree: Deed) -> None:
    match decree:
        case decrees.NewCharacter():
            who = characters.make(scene, decree.name, decree.stage, decree.location, {})
            scene.clerk.add(scene.kingdom, who, rules.CHARACTER, f"{who}.")
        case decrees.Mount() | decrees.Dismount():
            mounted = isinstance(decree, decrees.Mount)
            rider = replace(scene.member(decree.traveller), mounted=mounted)
            scene.change(
                rider, rules.MOUNTED, f"{rider.name} now {'rides' if mounted else 'walks'}."
            )
        case decrees.Put():
            moved, place = scene.member(decree.traveller), atlas.name(scene.clerk, decree.location)
            travel.put(scene, moved, decree.location, rules.TRAVEL, f"{moved.name} is at {place}.")
        case orders.Save() | orders.Speak():
            deeds.carry_out(scene, decree)
        case orders.Act():
            even_out_of_play = isinstance(decree, decrees.Restore | decrees.Bury | decrees.Lift)
            _on_one(scene, scene.character(decree.character, not even_out_of_play), decree)
    if not almanac.running(scene.clerk):
        sea.end_empty_voyages(scene)


def _on_one(scene: Scene, who: Character, decree: Deed) -> None:
    match decree:
        case decrees.GiveOmen(omen=None):
            omens.gain_random(scene, who)
        case decrees.GiveOmen(omen=str(omen)):
            omens.gain(scene, who, omen)
        case decrees.Lift():
            omens.lift(scene, who, decree.omen)
        case decrees.SetStat(trait=trait, score=score):
            stats, text = who.stats | {trait: score}, f"{who.name} has {trait.upper()} {score}."
            who = replace(who, spd=score) if trait == "spd" else replace(who, stats=stats)
            scene.change(who, rules.CHARACTER, text)
        case decrees.Stand():
            zones.stand(scene, who, decree.zone)
        case decrees.Killed():
            scene.tell(rules.DEED, f"{who.name} has killed.")
            travel.after_a_kill(scene, who.id)
        case decrees.Crossed():
            scene.tell(rules.DEED, f"{who.name} crosses water.")
            omens.cross_water(scene, who.id)
        case decrees.Restore():
            whole = replace(who, fate="", stone_limbs=0, diseases=(), left_mountains=scene.now)
            if who.fate:
                where = f"at {atlas.name(scene.clerk, who.at)}"
                whole = replace(whole, where=where, since=scene.now)
            scene.change(whole, rules.CHARACTER, f"{who.name} is whole again.")
        case decrees.Bury():
            characters.die(scene, who, rules.CHARACTER, "is dead")
