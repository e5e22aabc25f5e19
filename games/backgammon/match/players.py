"""Players' names, as files have them."""

import re
import unicodedata

_STAND_IN = re.compile(
    r"""                                   # White, Player 1, gnubg, XG Roller+, ? or the easy bot
    (?: white | black | red | blue | green | brown | yellow | light | dark | top | bottom
      | weiss | schwarz | blanc | noir | blancas | negras | bianco | nero | белые | черные | чёрные
      | (?: white | black | red | top | bottom )? \ ? player (?: [\ _]? (?: one | two | [abxo] ) )?
      | spieler | joueur | jugador | giocatore | speler | spiller | игрок | p | x | o | nn
      | you | me | user | human | name | no \ ? name | none | n/a | unknown | anon (?: ymous )?
      | guest | gast | opponent | gegner | hero | villain | a \  former \  player
      | bot | ai | cpu | computer | the \  \w+ \  bot
      | (?: gnu \ ? (?: bg | backgammon ) | extreme \ ? gammon | bgblitz | snowie | jellyfish ) .*
      | gnu | xg (?: [\W_] .* | roller .* )? | \d - ply
    )? [\W\d_]{0,12}
    """,
    re.VERBOSE,
)


def folded(name: str) -> str:
    """Write a name so that its case and spaces make no difference."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_stand_in(name: str) -> bool:
    """Tell whether programs give this name to anybody, or to themselves."""
    return bool(_STAND_IN.fullmatch(folded(name)))
