"""Click a cell of a strategic form, and see that profile on the tree."""

from dataclasses import replace

from gametree.model.game import called
from gametree.model.words import listed
from gametree.replay.steps import PLAIN, Look
from gametree.topics.more_players.form_stage import FormStage, verdict_on
from gametree.topics.more_players.profiles import Profile, regrets
from gametree.topics.more_players.strategic_form import StrategicForm
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Picker

THREAT = Look(tone="wrong", note="empty threat")
KEY = (
    "A cell has the payoffs of {}, with a star on a best reply. A shaded cell is a "
    "Nash equilibrium; it is green, with a thick border, if it is subgame perfect. On "
    "the tree, thick edges are the plans, and a blue dashed one would pay better."
)


class FormExplorer(Card):
    def __init__(self, form: StrategicForm) -> None:
        self.form = form
        below_root = (name for name in form.nodes if name != form.tree.initial)
        self.stage = FormStage(form, [(name, THREAT) for name in below_root])
        self.chosen = ""
        self.picker, self.message = Picker(self.pick), Message(lines=3)
        key = Message(KEY.format(listed(map(called, form.players.values()))))
        super().__init__(self.picker, self.message, key.add_class("gt-aside"))
        self.add_class("gt-table-beside")
        self.pick("")

    def pick(self, cell: str) -> None:
        """A second click puts the cell down."""
        self.chosen = "" if cell == self.chosen else cell
        looks = dict(self.form.marks)
        if self.chosen:
            looks |= self.explain(self.stage.cells[cell])
            looks[cell] = replace(looks[cell], ring="current")
        else:
            self.message.say("Click a cell, to see its profile on the tree.")
        self.picker.show(self.stage.scene(looks), self.stage.cells, [self.chosen])

    def explain(self, profile: Profile) -> dict[str, Look]:
        said, looks = verdict_on(self.form, profile)
        if profile not in self.form.nash:
            self.message.say(said, "Not a Nash equilibrium.")
        elif threats := regrets(self.form.tree, profile):
            for node, better, words in threats:
                looks[node] = replace(THREAT, edge=looks.get(node, PLAIN).edge)
                looks[profile[node]] = Look(edge="wrong")
                looks[better] = Look(edge="trial")
                said += f" {words}: that threat is empty."
            self.message.say(said, "A Nash equilibrium, but not subgame perfect.")
        else:
            said += " Each planned move is best where it stands, too."
            self.message.say(said, "Subgame perfect.", "good")
        return looks
