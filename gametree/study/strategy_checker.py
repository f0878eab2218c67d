"""Pick some leaves, and learn whether they are a strategy."""

from contextlib import suppress
from itertools import islice
from os import PathLike

from gametree.drawing.tree_stage import TreeStage
from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, MIN, Game, Player, as_player
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.model.words import counted, numeral
from gametree.notation.names import read_leaves
from gametree.questions.kinds.strategies import stepped_check
from gametree.search.best_strategy import best_strategy
from gametree.search.strategies import count_strategies, strategies
from gametree.search.strategy_check import Strategy, check_strategy, strategy_looks
from gametree.study.quiz import Reply
from gametree.study.record import FILE, Record, lesson_record, name_for
from gametree.study.record_link import RecordLink
from gametree.widgets.boxes import TextLine
from gametree.widgets.card import Card
from gametree.widgets.parts import (
    Picker,
    Rows,
    SolutionButton,
    button,
    column,
    dropdown,
    row,
    visible,
)

PAGE = 100  # strategies in the table at once


class StrategyChecker(Card):
    def __init__(self, tree: Tree, player: Player, record: Record) -> None:
        self.tree, self.stage = tree, TreeStage(tree)
        self.chosen: tuple[str, ...] = ()
        self.player = dropdown(
            "Strategy for", {"MAX": MAX, "MIN": MIN}, self.restart, player
        )
        self.typed = TextLine("Leaves", self.read, "click them, or type A,B")
        self.picker, self.reply = Picker(self.toggle), Reply()
        self.message = self.reply.message
        self.message.lines = 3
        self.link = RecordLink(record, self.list_strategies)
        self.forget_button = button("Forget them", self.forget, once=True)
        self.table = Rows(lambda index: self.choose(self.listed[index].leaves))
        self.earlier = button("Earlier", lambda: self.turn_to(self.first - PAGE))
        self.later = button("Later", lambda: self.turn_to(self.first + PAGE))
        self.paging = row(self.earlier, self.later)
        check = button("Check", self.typed.on_enter)
        clear = button("Clear", lambda: self.choose(()))
        self.solution_button = SolutionButton(self.reveal, self.conceal)
        super().__init__(
            self.link.news,
            row(self.player, self.typed, check, clear, self.solution_button),
            row(
                column(self.picker).add_class("gt-wide"),
                column(self.table, self.paging, row(self.forget_button)).add_class(
                    "gt-narrow"
                ),
            ),
            self.reply,
            self.link,
        )
        self.restart()

    def restart(self) -> None:
        self.best = best_strategy(self.tree, self.player.value)
        self.count = count_strategies(self.tree, self.player.value)
        shape = [(n.name, str(n.player), n.children) for n in self.tree.nodes.values()]
        content = [shape, list(map(numeral, self.tree.leaves.values()))]
        # By this name it is reset with the lesson on strategies.
        self.name = name_for(f"strategies/found-for-{self.player.value}-", content)
        self.turn_to(0)

    @property
    def found(self) -> list[Strategy]:
        """Each is checked again, as the file may have been changed by hand."""
        tree, player = self.tree, self.player.value
        rows = self.link.record.rows(self.name).values()
        known = [leaves for leaves in rows if set(leaves) <= tree.leaves.keys()]
        checks = (check_strategy(tree, leaves, player) for leaves in known)
        return [Strategy.of(tree, check.leaves, player) for check in checks if check]

    def forget(self) -> None:
        with self.link.changing() as record:
            record.note_work(self.name, {"draft": ""})
        self.choose(())

    def reveal(self) -> None:
        self.own = self.chosen
        self.choose(self.best.leaves)

    def conceal(self) -> None:
        self.choose(self.own)

    def turn_to(self, first: int) -> None:
        self.first = first = max(0, first)
        self.page = list(
            islice(strategies(self.tree, self.player.value), first, first + PAGE)
        )
        self.earlier.disabled, self.later.disabled = (
            first == 0,
            first + PAGE >= self.count,
        )
        self.judge()

    def toggle(self, leaf: str) -> None:
        with suppress(GameTreeError):  # the click adds to what is typed, if it can
            self.chosen = self.leaves_in(self.typed.text)
        chosen = set(self.chosen) ^ {leaf}
        self.choose(tuple(name for name in self.tree.leaves if name in chosen))

    def read(self, text: str) -> None:
        with self.message.refusals():
            self.reply.attach()
            self.chosen = self.leaves_in(text)  # the box is left alone, for more typing
            self.judge()
        self.message.come_into_view()

    def leaves_in(self, text: str) -> tuple[str, ...]:
        if text == ",".join(self.chosen):  # as written here, where a name has no quotes
            return self.chosen
        return read_leaves(self.tree, text)

    def choose(self, leaves: tuple[str, ...]) -> None:
        self.chosen = leaves
        self.typed.text = ",".join(leaves)
        self.judge()

    def judge(self) -> None:
        player = self.player.value
        _, _, step, run = stepped_check(self.tree, self.chosen, player)
        assert run and step is not None
        check = run.result
        scene = self.stage.scene(strategy_looks(check))
        self.picker.show(scene, self.tree.leaves, self.chosen)

        revealed = self.solution_button.shown
        if check and not revealed:
            with self.link.changing() as record:
                record.add_rows(self.name, {",".join(self.chosen): list(self.chosen)})
        self.list_strategies()

        if not self.chosen:
            self.message.say(f"Choose the leaves of a strategy for {player}.")
        elif check.value is None:
            self.message.say(check.reason, "✗ Not a strategy.", "bad")
        else:
            verdict = f"It guarantees {numeral(check.value)}, "
            if check.value == self.best.value:
                verdict += "and no strategy guarantees better."
            elif revealed:
                verdict += f"while the best guarantees {numeral(self.best.value)}."
            else:
                verdict += "but another guarantees better."
            self.message.say(f"{check.reason} {verdict}", "✓ A valid strategy.", "good")
        offer = "Step through it" + " from the fault" * (step > 0)
        self.reply.attach(None, run if self.chosen else None, step, offer)

    def list_strategies(self) -> None:
        """Only those that the learner has found, until the solution is shown."""
        revealed, found = self.solution_button.shown, self.found
        self.listed = self.page if revealed else found
        visible(self.forget_button, bool(found) and not revealed)
        title = f"You have found {len(found)}"
        if revealed:
            title = counted(self.count, "strategy", "strategies")
        if is_paged := revealed and self.count > PAGE:
            title += f": {self.first + 1:,} to {self.first + len(self.page):,}"
        visible(self.paging, is_paged)
        best = self.best.value
        rows = [
            [str(s), numeral(s.value) + (" (optimal)" if s.value == best else "")]
            for s in self.listed
        ]
        lit = (i for i, s in enumerate(self.listed) if s.leaves == self.chosen)
        self.table.show(title, ["Leaves", "Value"], rows, next(lit, None))


def strategy_checker(
    tree: Game, player: Player | str = MAX, *, file: str | PathLike[str] | None = FILE
) -> StrategyChecker:
    """Click or type leaves to test them as a strategy. Solution lists them all.

    Those that you find are kept in `file`, unless that is None.
    """
    return StrategyChecker(as_tree(tree), as_player(player), lesson_record(file))
