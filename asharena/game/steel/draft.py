"""An answer as the player puts it together. Whatever is changed, it stays one that the rules allow."""

from sim.combat.steel.options import Option
from sim.combat.steel.questions import Answer
from sim.combat_models.steel.view import Prompt


class Draft:
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt
        self.answer = self.advice = prompt.advice()
        self.buying, self.target = self.advice.option.buy, self.advice.option.target

    @property
    def option(self) -> Option:
        return self.answer.option

    @property
    def can_buy(self) -> bool:
        return any(option.buy for option in self.prompt.options)

    @property
    def targets(self) -> list[str]:
        foes = (option.target for option in self.prompt.options if self.prompt.kind == "attack")
        return [foe for foe in dict.fromkeys(foes) if foe]

    @property
    def listed(self) -> list[Option]:
        """The options on one side of the box for buying, and at one foe."""
        options = [option for option in self.prompt.options if option.buy == self.buying]
        return [
            option for option in options if not self.targets or option.target in (None, self.target or self.targets[0])
        ]

    @property
    def extras(self) -> list[int]:
        return self.prompt.extras(self.answer)

    def take_advice(self) -> None:
        self.answer, self.buying, self.target = self.advice, self.advice.option.buy, self.advice.option.target

    def choose(self, option: Option) -> None:
        """With the dice and the zone that suit it best."""
        if option != self.option:
            self.answer = self.advice if option == self.advice.option else self.prompt.best(option)

    def toggle_buying(self) -> None:
        self.buying = not self.buying
        self.choose(self.advice.option if self.advice.option in self.listed else self.listed[0])

    def face(self, target: str) -> None:
        self.target = target
        self.choose(next((each for each in self.listed if each.choice == self.option.choice), self.listed[0]))

    def set_dice(self, dice: int) -> None:
        """The nearest number that some amount of extra dice can go with."""
        counts = range(self.option.least, self.option.most + 1)
        fitting = [count for count in counts if self.prompt.extras(self.answer._replace(dice=count))]
        self._settle(self.answer._replace(dice=min(fitting, key=lambda count: abs(count - dice))))

    def step_extra(self, step: int) -> None:
        """Extra dice come out of the rolled ones, if there are no others left."""
        wanted = self.answer.extra + step
        onward = [extra for extra in self.extras if (extra - self.answer.extra) * step > 0]
        fewer = self.answer._replace(dice=self.answer.dice - 1, extra=wanted)
        if onward:
            self.answer = self.answer._replace(extra=min(onward, key=lambda extra: abs(extra - wanted)))
        elif step > 0 and fewer.dice >= self.option.least and wanted in self.prompt.extras(fewer):
            self.answer = fewer

    def set_aim(self, aim: str) -> None:
        self.answer = self.answer._replace(aim=aim)

    def step_second(self) -> None:
        """To the next zone of a Double Attack's second blow, and then to its next form or foe."""
        ways = [(second, aim) for second in self.prompt.seconds(self.option) for aim in second.aims]
        tried = [self.answer._replace(second=second, second_aim=aim) for second, aim in ways]
        fitting = [answer for answer in tried if self.prompt.extras(answer)]
        self._settle(fitting[(fitting.index(self.answer) + 1) % len(fitting)])

    def _settle(self, answer: Answer) -> None:
        self.answer = answer._replace(
            extra=min(self.prompt.extras(answer), key=lambda extra: abs(extra - answer.extra))
        )
