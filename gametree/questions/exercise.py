"""`gt.exercise`: a quiz that can also be answered from a code cell."""

from gametree.model.errors import check_count
from gametree.questions.marking import Mark
from gametree.questions.quiz import Quiz, Reply
from gametree.questions.written import find


class Checked(Reply):
    """A mark that shows itself."""

    def __init__(self, mark: Mark) -> None:
        super().__init__()
        self.status, self.score, self.feedback = mark.status, mark.score, mark.feedback
        self.show_mark(mark)
        if isinstance(mark.run, list) and mark.status == "wrong":
            self.display(stepping=True)


class Hints(str):
    def __repr__(self) -> str:
        return str(self)


class Exercise(Quiz):
    def __init__(self, name: str) -> None:
        super().__init__(find(name))
        self.prompt.say(self.stem)  # the notebook has the heading

    def check(self, answer: object = None) -> Checked:
        """Mark an answer. The result has `.status`, `.score` and `.feedback`."""
        return Checked(self.question.mark(answer))

    def hint(self, count: int | None = None) -> str:
        """One more hint than last time, or else the first `count` of them."""
        if count is not None:
            check_count("count", count, 1)
        self.show_hints(count or self.hinted + 1)
        return Hints(self.hints.text)

    def solution(self) -> Reply:
        """The answer, and how to reach it."""
        reply = Reply()
        reply.show_solution(self.question)
        return reply


def exercise(name: str) -> Exercise:
    """The exercise with a name such as "minimax/back-up". It shows itself."""
    return Exercise(name)
