"""The camp's menus for classes: levels, abilities, skills and research (W3-W6)."""

from dataclasses import replace
from functools import partial

from asharena.game.campaign import panels
from asharena.game.campaign.base import CampLine, CampMenu
from asharena.game.campaign.session import CampSession
from asharena.game.ui.hud.widgets import Column, Rule, Text, Widget
from asharena.game.ui.menu import Entry
from asharena.packs.titles import title_of
from asharena.warband import Warband, camp
from asharena.warband.stat_changes import skill_state
from sim.specs.effects import Modifiers
from sim.specs.training import TrainedAbility

MODIFIERS = {"hit": "chance to be hit", "accuracy": "chance to hit", "shield": "shield cover"}


def classes_with_members(warband: Warband) -> list[str]:
    return list(dict.fromkeys(member.class_id for member in warband.progress.members))


class Classes(CampMenu):
    title = "Training"

    def lines(self) -> list[CampLine]:
        warband, lines = self.warband, []
        for class_id in classes_with_members(warband):
            state = f"level {warband.school(class_id).level}, {camp.points(warband.free_points(class_id))}"
            words = "A level costs experience, and brings a training point and growth to everyone of the class."
            entry = Entry(
                title_of(warband.content.classes, class_id), self.opens(ClassTraining, class_id), state, note=words
            )
            lines.append(CampLine(entry, partial(self._about, class_id), self.first_of(class_id)))
        return [*lines, self.way_back()]

    def _about(self, class_id: str) -> list[Widget]:
        warband, content = self.warband, self.warband.content
        names = [member.name for member in warband.progress.members if member.class_id == class_id]
        ranks = [
            panels.fact(
                title_of(content.abilities, ability) + _kind(warband, class_id, ability),
                str(warband.rank(class_id, ability)),
            )
            for ability in warband.abilities(class_id)
        ]
        skills = [
            panels.fact(title_of(content.skills, skill), skill_state(warband, class_id, skill).shown)
            for skill in warband.training(class_id).skills
        ]
        return [
            panels.heading(", ".join(names)),
            panels.note(content.classes[class_id].description, 2),
            Rule(),
            Column(Text("Ranks of ability", 16, "bold"), *ranks[:10], gap=0),
            Rule(),
            Column(Text("Skills", 16, "bold"), *skills[:8], gap=0),
        ]


class ClassTraining(CampMenu):
    """One class's level and abilities."""

    def __init__(self, session: CampSession, class_id: str) -> None:
        super().__init__(session)
        self._class = class_id
        self.title = title_of(self.warband.content.classes, class_id)

    def standing(self) -> list[str]:
        warband = self.warband
        level, points = warband.school(self._class).level, camp.points(warband.free_points(self._class))
        return [f"level {level}", f"{points} to spend", f"{warband.progress.experience} experience"]

    def lines(self) -> list[CampLine]:
        warband, class_id, member = self.warband, self._class, self.first_of(self._class)
        if class_id not in warband.progress.schools:
            return [self.way_back()]
        lines = [self.offers("Next level", camp.level_up(warband, class_id), [panels.heading("Next level")], member)]
        for ability in warband.abilities(class_id):
            name = title_of(warband.content.abilities, ability)
            label = f"{name} {warband.rank(class_id, ability)}{_kind(warband, class_id, ability)}"
            lines.append(self.offers(label, camp.train(warband, class_id, ability), self._about(ability), member))
        return [*lines, replace(self.way_back(), member=member)]

    def _about(self, ability: str) -> list[Widget]:
        warband, content, training = self.warband, self.warband.content, self.warband.training(self._class)
        spec = content.abilities[ability]
        words = [spec.description]
        if spec.weapons:
            names = ", ".join(title_of(content.weapons, weapon).lower() for weapon in spec.weapons)
            words.append(f"Each rank adds {spec.damage:.0%} damage with: {names}.")
        if spec.derived:
            own = [title_of(content.abilities, name) for name in spec.sources if name in warband.abilities(self._class)]
            best = f"the best of {', '.join(own)}" if len(own) > 1 else "".join(own) or "0"
            words.append(f"Its rank is {'the mean of its own points and ' * (spec.derived == 'mean')}{best}.")
        if ability == training.affinity:
            words.append("The class’s affinity: from rank 2 on, it costs a point less.")
        taught = [
            f"{title_of(content.skills, skill)} at {lesson.rank}" + (f" (level {lesson.level})" * (lesson.level > 1))
            for skill, lesson in training.skills.items()
            if lesson.ability == ability
        ]
        lessons = [panels.remark("Teaches", ", ".join(taught), 3)] if taught else []
        name = panels.heading(title_of(content.abilities, ability))
        return [name, panels.note(" ".join(words), 4), *_each_rank(spec), *lessons]


class Skills(CampMenu):
    """Every skill of every class, those for sale first. The order holds while the menu is open."""

    title = "Skills"
    width = 470

    def __init__(self, session: CampSession) -> None:
        super().__init__(session)
        warband = self.warband
        lessons = [(kind, skill) for kind in classes_with_members(warband) for skill in warband.training(kind).skills]
        # Known skills, which have the most merit, go last.
        self._lessons = sorted(lessons, key=lambda each: (each[1] in warband.skills(each[0]), -self._score(*each)))

    def lines(self) -> list[CampLine]:
        return [*(self._line_for(*lesson) for lesson in self._lessons), self.way_back()]

    def _score(self, class_id: str, skill: str) -> float:
        return skill_state(self.warband, class_id, skill).merit

    def _line_for(self, class_id: str, skill: str) -> CampLine:
        warband, content = self.warband, self.warband.content
        spec, name = content.skills[skill], title_of(content.skills, skill)
        about = [
            panels.heading(name),
            panels.note(spec.description),
            panels.remark("Needs", camp.needs_of(warband, class_id, skill)),
            panels.fact("Share of movement", f"{warband.share(class_id, skill):.0%}"),
            *([panels.fact("Stamina", f"{spec.stamina:g}")] if spec.stamina else []),
            *([panels.fact("Cooldown, in your phases", str(spec.cooldown))] if spec.cooldown else []),
        ]
        label = f"{title_of(content.classes, class_id)}: {name}"
        line = self.offers(label, camp.buy_skill(warband, class_id, skill), about, self.first_of(class_id))
        known = skill in warband.skills(class_id)
        if known or skill not in warband.school(class_id).unlocked:
            state = "known" if known else skill_state(warband, class_id, skill).shown
            return replace(line, entry=replace(line.entry, value=state))
        return line


class Research(CampMenu):
    title = "Research"

    def lines(self) -> list[CampLine]:
        lines = [self._line_for(ability) for ability in self.warband.progress.revealed]
        return [*lines, self.way_back("Missions, and the enemies that you meet, reveal new abilities.")]

    def _line_for(self, ability: str) -> CampLine:
        warband, content = self.warband, self.warband.content
        name, offer = title_of(content.abilities, ability), camp.research(warband, ability)
        about: list[Widget] = [panels.heading(name), panels.note(content.abilities[ability].description, 2)]
        about += _each_rank(content.abilities[ability])
        learners = [kind for kind in classes_with_members(warband) if ability in warband.training(kind).research]
        about.append(
            panels.remark(
                "For", ", ".join(title_of(content.classes, kind) for kind in learners) or "none of your classes"
            )
        )
        lessons = [lesson for kind in learners for lesson in warband.training(kind).skills.items()]
        for skill, lesson in list({skill: each for skill, each in lessons if each.ability == ability}.items())[:3]:
            terms = f"Teaches “{title_of(content.skills, skill)}” at rank {lesson.rank}, for {lesson.price} credits"
            about.append(panels.remark(terms, content.skills[skill].description, 4))
        line = self.offers(name, offer, about)
        chain = "Then train ranks in it. A skill that they earn is for sale after the next mission."
        return replace(line, entry=replace(line.entry, value=offer.price or "researched", note=chain))


def _kind(warband: Warband, class_id: str, ability: str) -> str:
    if ability == warband.training(class_id).affinity:
        return " (affinity)"
    return " (derived)" if warband.content.abilities[ability].derived else ""


def _each_rank(spec: TrainedAbility) -> list[Widget]:
    gains = [f"{name} {points:+}" for name, points in spec.attributes if points]
    for (name, value), (_, usual) in zip(spec.modifiers, Modifiers(), strict=True):
        if value != usual and name not in ("only", "against"):
            change = f"{value:+}" if name in ("armour", "aggro", "command_points") else f"{value - usual:+.0%}"
            gains.append(f"{MODIFIERS.get(name, name.replace('_', ' '))} {change}")
    return [panels.remark("Each rank", ", ".join(gains).replace("-", "−"))] if gains else []
