"""Monte Carlo tree search in steps: select, expand, simulate and back up."""

from typing import Any

from gametree.model.game import CHANCE, MAX, Game, Mover, State, called, value_at
from gametree.model.tree import Tree
from gametree.model.unfold import Unfolding
from gametree.model.words import counted, listed, numeral
from gametree.replay.recording import Event
from gametree.replay.steps import Panel
from gametree.replay.story import Story, prediction
from gametree.topics.monte_carlo.search_tree import SearchNode

SHOWN_WHOLE = 60  # nodes; in a bigger game the search tree would be lost to sight
PANEL_ROWS = 12  # of a roll-out's moves
Tally = tuple[float, int]  # w and n


class MonteCarloStory(Story):
    shows_unmet_nodes = False  # `placed` has seen to that
    opening = (
        "The search tree is just the root so far; faint nodes are not in it. Each node "
        "will keep w/n: its wins, for the player who moved into it, and its visits."
    )

    @classmethod
    def prepare(cls, game: Game, options: dict[str, Any]) -> Game:
        """The game itself, so that no roll-out is unfolded."""
        return game

    @staticmethod
    def placed(game: Game, events: list[Event]) -> tuple[Game, list[Event]]:
        """Each search node in the game's tree; in a small one, each roll-out too."""
        whole: Game = game if isinstance(game, Tree) else Unfolding(game)
        small = not isinstance(whole, Unfolding) or whole.fill_in(SHOWN_WHOLE)
        places: dict[SearchNode, State] = {}
        placed = [Event("enter", whole.initial, {}, 0)]
        for event in events:
            node = event.node
            if node.parent and node not in places:
                above = places.get(node.parent, whole.initial)
                places[node] = whole.result(above, node.action)
                placed.append(Event("enter", places[node], {}, 0))
            place, facts = places.get(node, whole.initial), event.facts
            if event.kind == "simulate":
                facts, trail = _roll_out(game, node.state, facts["moves"]), [place]
                for move in event.facts["moves"] if small else ():
                    trail.append(whole.result(trail[-1], move))
                if whole.is_terminal(trail[-1]):
                    placed.append(Event("read", trail[-1], facts, 0))
                facts = {**event.facts, **facts, "trail": trail[1:]}
            placed.append(event._replace(node=place, facts=facts))
        return whole, placed

    def title(self) -> str:
        return "Monte Carlo tree search"

    def begin(self) -> None:
        self.root, self.done = self.tree.initial, 0
        self.iterations = sum(event.kind == "simulate" for event in self.run.events)
        self.tallies: dict[str, Tally] = {}
        self.table: Panel | None = None
        self.trail: tuple[str, ...] = ()  # of the latest roll-out
        self.outcome = ""
        for name in self.tree:
            self.set(name, tone="pruned", edge="pruned")
        self.show(self.root, (0, 0))
        super().begin()

    def panels(self) -> tuple[Panel | None, Panel | None]:
        return self.table, None

    def show(self, name: str, tally: Tally) -> None:
        """A leaf holds its own value, so its tally goes above it."""
        if name not in self.tallies:
            self.set(name, tone="plain", edge="plain")
        self.tallies[name] = tally
        text = f"n={tally[1]}" if name == self.root else _ratio(tally)
        self.set(name, **{"text" if self.tree[name].value is None else "note": text})

    def phase(self, name: str) -> None:
        self.status = f"Iteration {self.done + 1:,} of {self.iterations:,}: {name}"
        self.table = None

    def go_down(self, name: str) -> None:
        if name not in self.tallies:
            self.show(name, (0, 0))
        self.set(str(self.tree[name].parent), ring="path")
        self.set(name, ring="path", edge="path")

    def on_select(self, event: Event) -> None:
        name, scores, c = event.node, event.facts["scores"], event.facts["c"]
        parent = self.tree[str(self.tree[name].parent)]
        total, (wins, visits) = self.tallies[parent.name][1], self.tallies[name]
        tallies = {child: self.tallies[child] for child in parent.children}
        self.phase("select")
        rows = tuple(
            (child, f"{w / n:.3f}", f"{score - w / n:.3f}", f"{score:.3f}")
            for (child, (w, n)), score in zip(tallies.items(), scores, strict=True)
        )
        title = f"At {parent.name}: N = {total}, c = {c:.4g}"
        header, lit = ("Child", "w/n", "bonus", "score"), parent.children.index(name)
        self.table = Panel(title, header, rows, (lit,))
        said = (
            f"Select: {name} has the greatest score, {_ratio((wins, visits))} + "
            f"{c:.4g} × √(ln {total} / {visits}) ≈ {max(scores):.3f}"
        )
        if scores.count(max(scores)) > 1:
            said += "; of those that tie, it is the first"
        told = listed([f"{k} has {_ratio(v)}" for k, v in tallies.items()], most=10)
        prompt = f"{title}. {told}. Which child is next?"
        self.go_down(name)
        ask = prediction(self.tree[name].parent, prompt, tallies, name)
        self.step("select", name, said + ".", ask)

    def on_expand(self, event: Event) -> None:
        name, parent = event.node, self.tree[str(self.tree[event.node].parent)]
        self.phase("expand")
        self.go_down(name)
        said = f"Expand: {name} is the first untried child of {parent.name}, so it "
        said += "joins the tree."
        prompt = f"The search is at {parent.name}. Which child is next?"
        ask = prediction(parent.name, prompt, parent.children, name)
        self.step("expand", name, said, ask)

    def on_sample(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        is_new = name not in self.tallies
        self.phase("expand" if is_new else "select")
        self.go_down(name)
        said = f"Chance moves at {node.parent}, so an outcome is drawn: {name}"
        self.step("sample", name, said + (", which joins the tree." if is_new else "."))

    def on_simulate(self, event: Event) -> None:
        name, moves = event.node, event.facts["moves"]
        self.phase("simulate")
        self.trail = event.facts["trail"]
        for below in self.trail:
            self.set(below, edge="trial")
        whose = "" if self.tree.numbered_players else " to MAX"
        outcome = f"is worth {numeral(event.facts['value'])}{whose}"
        if event.facts["scale"] != (-1, 1):
            outcome += (
                f", on a scale from {' to '.join(map(numeral, event.facts['scale']))}"
            )
        self.outcome = outcome
        said = f"Simulate: the game is already over at {name}, and {outcome}."
        if moves:
            end = self.trail[-1] if self.trail else f"“{event.facts['end']}”"
            if len(end) > 30:
                end = "a finished game"
            said = (
                f"Simulate: a roll-out of {counted(len(moves), 'random move')} from "
                f"{name} reaches {end}, which {outcome}. None of it joins the tree."
            )
            rows = list(moves)
            if len(rows) > PANEL_ROWS:
                rows[PANEL_ROWS - 4 : -3] = [("…", "")]
            self.table = Panel("The roll-out", ("Who", "Move"), tuple(rows))
        self.step("simulate", name, said, causes=self.trail[-1:])

    def on_update(self, event: Event) -> None:
        name, wins, mover = event.node, event.facts["wins"], event.facts["mover"]
        before, visits = self.tallies[name]
        self.phase("back up")
        self.show(name, (wins, visits + 1))
        self.set(name, ring="", edge="plain")
        if name != self.root:
            self.update(name, mover, before)
            return
        for below in self.trail:
            self.set(below, edge="pruned")
        self.done += 1
        self.step(
            "update", name, f"Back up: {name} gains a visit, and has {visits + 1}."
        )

    def update(self, name: str, mover: Mover, before: float) -> None:
        wins, visits = self.tallies[name]
        now, reward = _ratio((wins, visits)), wins - before
        parent = self.tree[str(self.tree[name].parent)]
        whose = f"{called(mover)} moved into {name}"
        if parent.player is CHANCE:
            whose = f"{name} follows chance, and keeps {called(mover)}'s score"
        said = (
            f"Back up: {whose}, so it gains a visit and {called(mover)}'s reward, "
            f"{_short(reward)}, and becomes {now}."
        )
        offered = {wins, before + 1 - reward, before, before + 1}
        options = [_ratio((total, visits)) for total in sorted(offered)]
        prompt = (
            f"The roll-out {self.outcome}. {name} has {_ratio((before, visits - 1))}. "
            "What does it become?"
        )
        ask = prediction(name, prompt, dict.fromkeys(options), now)
        self.step("update", name, said, ask)

    def end(self) -> None:
        self.status, self.table = counted(self.iterations, "iteration"), None
        value = f"{self.run.value:.3g}".replace("-", "−")
        if self.run.line:
            name = self.run.line_nodes[1]
            self.set(name, tone="chosen", edge="chosen")
            children = self.tree[self.root].children
            move = self.tree.show_action(self.root, children.index(name))
            paid = called(
                self.tree[self.root].player if self.tree.numbered_players else MAX
            )
            visits = self.tallies[name][1]
            tied = list(self.run.result.visits.values()).count(visits) > 1
            which = "first of the most visited" if tied else "most visited"
            said = (
                f"The move is the {which}: {move}, with {visits:,} "
                f"of {self.iterations:,}. Its roll-outs paid {paid} {value} on average."
            )
        else:
            said = f"There is no move to choose. The roll-outs paid {value} on average."
        self.step("finish", None, said)


def _roll_out(game: Game, state: State, moves: list[Any]) -> dict[str, Any]:
    """Who made each move, in words, and how the game ended."""
    words = []
    for move in moves:
        words.append((called(game.player(state)), str(game.show_action(state, move))))
        state = game.result(state, move)
    return {
        "moves": words,
        "end": str(game.show(state)),
        "value": value_at(game, state),
    }


def _short(number: float) -> str:
    return numeral(round(number, 3))


def _ratio(tally: Tally) -> str:
    return f"{_short(tally[0])}/{tally[1]}"
