"""A position to practise on: a quiz's question, with what each choice costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.features.analysis.backgammon.replies import CREDIT, SHOWN, cube_table, with_figure
from bot.features.analysis.checkers.replies import in_a_sentence
from bot.features.backgammon.packing import pack, unpack
from bot.features.quiz.question import Question, from_plays, from_puzzle
from bot.features.replay.review.findings import Finding, Scene
from bot.storage.json_format import JsonFormat
from games.backgammon.analysis import CubeAction, CubeAnalysis, PlayAnalysis, is_error
from games.backgammon.answers import response_worth, responses
from games.backgammon.cube_words import cube_action
from games.backgammon.position import Position
from games.checkers.engine.analysis import Analysis
from games.checkers.engine.puzzles import Puzzle
from games.checkers.notation import write_legal

_FORMAT = JsonFormat()


@dataclass(frozen=True)
class Card:
    """`costs` has the words that follow each of the question's choices, such as `costs 0.123`."""

    question: Question
    costs: Sequence[str]

    def agrees_with(self, other: "Card") -> bool:
        """Whether it has the other's answer, and passes none of the other's wrong choices."""
        ours, theirs = self.question, other.question
        passed = {ours.choices[index] for index in ours.right} & set(theirs.choices)
        return ours.answer == theirs.answer and passed == {theirs.choices[i] for i in theirs.right}

    def dump(self) -> str:
        """The JSON that is stored."""
        return _FORMAT.write({"question": self.question.dump(), "costs": self.costs})

    @classmethod
    def load(cls, stored: str) -> "Card":
        """From what `dump` gave, in any release so far."""
        fields = _FORMAT.read(stored)
        return cls(Question.load(fields["question"]), fields["costs"])


def plays_card(position: Position, analysis: PlayAnalysis) -> Card:
    """Any play that was asked about is a choice. Raises `InputError` if there is no other."""
    wanted = list(dict.fromkeys([*analysis.asked, *analysis.ranked]))[:SHOWN]
    ranked = tuple(rated for rated in analysis.ranked if rated in wanted)
    question = from_plays(position, replace(analysis, ranked=ranked))
    losses = {str(rated.play): ranked[0].equity - rated.equity for rated in ranked}
    return Card(question, [_costs(losses[choice]) for choice in question.choices])


def cube_card(position: Position, cube: CubeAnalysis) -> Card:
    """One player's side of the cube, as it was at the table: to double, or to take."""
    if position.offer:
        worth = response_worth(cube)
        equities = {response.value: worth[response] for response in responses(position)}
    else:
        no_double = cube_action(position, CubeAction.NO_DOUBLE)
        double = no_double.removeprefix("No ").capitalize()
        equities = {no_double: cube.no_double, double: cube.doubled}
    best = max(equities, key=lambda choice: equities[choice])
    losses = [equities[best] - equity for equity in equities.values()]
    right = [index for index, loss in enumerate(losses) if not is_error(loss)]
    table = cube_table(position, cube)
    question = Question(pack(position), list(equities), right, best, table, CREDIT)
    return Card(question, list(map(_costs, losses)))


def files_card(finding: Finding, scene: Scene, credit: str) -> Card | None:
    """The two choices that a file's own analysis has rated. `None` for a mistake that we found."""
    if finding.files_loss is None:
        return None
    best, made = (
        c.capitalize() if finding.part == "cube" else c for c in (finding.best, finding.made)
    )
    losses = dict(sorted({best: 0, made: finding.files_loss}.items()))
    table = f"1. {best}\n" + with_figure(f"2. {made}", f"(-{finding.files_loss:.3f})")
    position, choices = unpack(scene.packed)[0].for_roller(), list(losses)
    question = Question(pack(position), choices, [choices.index(best)], best, table, credit)
    return Card(question, list(map(_costs, losses.values())))


def shot_card(puzzle: Puzzle) -> Card:
    """For checkers, where only the first choice is right."""
    question = from_puzzle(puzzle)
    outcomes = {write_legal(puzzle.position, r.move): r.outcome for r in puzzle.choices}
    return Card(question, [in_a_sentence(outcomes[choice]) for choice in question.choices])


def moves_card(analysis: Analysis) -> Card:
    """The move that was asked about is a choice. Any that is not provably worse is right."""
    position = analysis.position
    offered = [analysis.ranked[0], *analysis.asked, *analysis.ranked]
    distinct = list({rated.move.effect: rated for rated in offered}.values())[:SHOWN]
    ranked = sorted(distinct, key=lambda rated: -rated.value)
    card = shot_card(Puzzle(position, analysis.depth, ranked))
    sound = {write_legal(position, r.move) for r in ranked if not analysis.proves_worse(r)}
    right = [index for index, choice in enumerate(card.question.choices) if choice in sound]
    return replace(card, question=replace(card.question, right=right))


def _costs(loss: float) -> str:
    return f"costs {loss:.3f}"
