"""A scene in the middle of one request: it has dice to roll, a report to write, and may be changed."""

from typing import Any, ClassVar

from rules.engine.catalogue import C
from rules.engine.patience import Patience
from rules.engine.report import PUBLIC, Harm, Report, Viewer
from rules.engine.scene import Scene
from rules.engine.state import Piece, S, V
from rules.engine.teller import Teller
from rules.engine.throws import Dice


class Play(Scene[S, V, C]):
    """A scene during one request, with the caller, the dice and the report that is being written."""

    is_watched: ClassVar[bool] = True  # False in a forecast, which may skip what serves only the report or the picture.

    def __init__(self, scene: Scene[S, V, C], caller: Viewer, dice: Dice, patience: Patience | None = None) -> None:
        super().__init__(scene.encounter, scene.rules, scene.catalogue)
        self.caller = caller
        self.dice = dice
        self.patience = patience or Patience()
        self.report = Report()
        self.named: list[Piece] = []  # Whatever the command's options named.
        self.told_of_hidden = False  # Whether a referee's request has reported anything about a hidden piece.
        self.attacker: int | None = None  # The id of whoever deals any harm that is reported just now.

    def about(self, *pieces: Piece | None) -> Teller:
        """Return a writer of report lines about these pieces. Players cannot read them if any of the pieces is hidden.

        A player still reads them if all the hidden ones are theirs. With no pieces, the lines are public. A hidden
        piece sets `told_of_hidden` if the caller is a referee.
        """
        owners_of_hidden = {self.owner(piece) for piece in pieces if piece and piece.hidden}
        if not owners_of_hidden:
            return Teller(self.report.lines)
        self.told_of_hidden |= self.caller.referee
        owner = owners_of_hidden.pop() if len(owners_of_hidden) == 1 else None
        return Teller(self.report.lines, players=False, owner=owner)

    def figures_of(self, piece: Piece, *others: Piece | None) -> Teller:
        """Return a writer of report lines that give away a piece's armour, net damage or vitals.

        Only referees read them if its figures are concealed, or if it or one of the `others` that they name is hidden.
        """
        teller = self.about(piece, *others) if self.reads_figures(PUBLIC, piece) else self.to_referees()
        teller.subject = piece.id
        return teller

    def instead_of_figures(self, piece: Piece, *others: Piece | None) -> Teller:
        """Return a writer of the lines that players get in place of the `figures_of` a concealed piece.

        Referees never read them, and nobody does if the piece's figures are open.
        """
        told = self.about(piece, *others)
        concealed = not self.reads_figures(PUBLIC, piece)
        owner = told.owner if concealed else None
        return Teller(told.lines, told.players and concealed, referees=False, owner=owner, subject=piece.id)

    def to_referees(self) -> Teller:
        """Return a writer of report lines that only referees read."""
        return Teller(self.report.lines, players=False)

    def concerning(self, user: int) -> Teller:
        """Return a writer of public report lines about a user, which are deleted if they have their data erased."""
        return Teller(self.report.lines, owner=user)

    def to_caller(self) -> Teller:
        """Return a writer of report lines that only the caller and the referees read."""
        return Teller(self.report.lines, players=False, owner=self.caller.user)

    def harmed(self, victim: Piece, raw: int, net: int, what: str = "") -> None:
        """Record harm that has been dealt, `raw` before armour and `net` after, and report the victim's vitals.

        It changes no sheet. `what` replaces the words `takes 6`.
        """
        self.report.harm.append(Harm(victim.id, raw, net, self.attacker))
        self.show_vitals(victim, what or (f"takes {net}" if net else "takes no harm"))

    def show_vitals(self, piece: Piece, what: str, *, healed: bool = False) -> None:
        """Report a piece's vitals: `Mara recovers 3: STR 7/7 END 5/8, injured`.

        Of a concealed one, players hear only `Pirate is injured`, or with `healed`, `Pirate recovers: injured`.
        """
        shown = ", ".join(self.vitals_of(piece))
        self.figures_of(piece).tell("harm", f"{piece.name} {what}: {shown}")
        verb = "recovers:" if healed else "is"
        self.instead_of_figures(piece).tell("harm", f"{piece.name} {verb} {self.word_for(piece)}")


AnyPlay = Play[Any, Any, Any]
