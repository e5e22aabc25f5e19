"""`/backgammon`, `/checker`, `/tile` and Show position, and the controls on their boards."""

from asyncio import to_thread
from dataclasses import replace

from discord import app_commands

from bot.chat import held
from bot.chat.feature import Attached, Feature, Handlers
from bot.chat.held import MOVES_DAYS
from bot.chat.request import Request, command_view, exact_view, pressed_view, switched_view
from bot.core.errors import RefusalError
from bot.core.replies import Button, Form, Reply, privately, shared_by, with_row
from bot.core.styles import STYLE_HELP, Style
from bot.core.topics import Topic, Usage
from bot.features.boards import checkers, messages, screenshots
from bot.features.boards.animation import Moves, PlayThrough, ShareAnimation, animation_reply
from bot.features.boards.backgammon import (
    POSITION_EXAMPLE,
    Edit,
    Flip,
    ListIds,
    SaveEdit,
    ShareBoard,
    ShowBoard,
    backgammon_reply,
    edit_form,
    edited,
    for_other_command,
    ids_reply,
    is_backgammon,
    position_reply,
    private_position_reply,
)
from bot.features.boards.checkers import (
    MAX_PICTURE_SIZE,
    EditPosition,
    SavePosition,
    SetUp,
    SharePlainBoard,
    SharePosition,
    ShowPlainBoard,
    ShowPosition,
    checker_reply,
    checkers_position_reply,
    plain_reply,
    private_checkers_reply,
)
from bot.features.boards.default_style import with_picture_offers
from bot.features.boards.options import (
    VARIANT_HELP,
    has_image,
    suggest_starts,
    suggest_variants,
    typed_or_attached,
)
from bot.features.boards.packing import unpack_backgammon, unpack_checkers
from bot.features.boards.screenshot_replies import Asked, ConfirmBoard
from bot.features.boards.tiles import ShareTiles, ShowTiles, layout_reply, tile_reply, unpack_tiles
from bot.storage.serializer import from_json, to_json
from bot.workers.job import Job
from games.backgammon.files.saved import without_analysis
from games.backgammon.position import Position
from games.checkers.position import Position as CheckersPosition
from games.names import read_variant

handlers = Handlers()
_ANIMATE = Job(animation_reply, seconds=60)


@handlers.command("backgammon", private=has_image)
@app_commands.describe(
    position="An ID, link, export or diagram, or me: 6(3) 5 opp: 4(2). The default is the opening",
    moves="Moves to play first: 24/18 13/11, or 31: 8/5 6/5; 62: 24/16; double; take",
    dice="The roll, such as 63",
    style=STYLE_HELP,
    file="A position as a screenshot, an .xgp or .sgf file, or a text export",
)
@app_commands.autocomplete(position=suggest_starts)
async def show_backgammon(
    request: Request,
    position: str | None = None,
    moves: str | None = None,
    dice: str | None = None,
    style: Style | None = None,
    file: Attached | None = None,
) -> Reply:
    """Show a backgammon position"""
    asked = Asked("backgammon", moves=moves, dice=dice, style=style)
    given = await typed_or_attached(request, position, file, asked)
    if isinstance(given, Reply):
        return given
    view = await command_view(request, style)
    reply, played = await to_thread(backgammon_reply, without_analysis(given), moves, dice, view)
    return await _with_play_through(request, reply, played)


@handlers.control
async def show_confirmed(request: Request, used: ConfirmBoard) -> Form | None:
    """Post a screenshot's board, or after Show position show it privately."""

    async def answer(position: Position, asked: Asked) -> Reply:
        view = await command_view(request, asked.style)
        if asked.purpose == "show":
            return await to_thread(private_position_reply, position, None, view)
        reply, played = await to_thread(backgammon_reply, position, asked.moves, None, view)
        return shared_by(await _with_play_through(request, reply, played), request.user_name)

    return await screenshots.confirm(request, used, answer)


@handlers.control
async def show_board(request: Request, pressed: ShowBoard) -> Reply:
    """Show the board in the style that the button names."""
    view = await switched_view(request, pressed.style)
    reply = await to_thread(private_position_reply, *unpack_backgammon(pressed.packed), view)
    return await with_picture_offers(request, reply)


@handlers.control
async def share_board(request: Request, pressed: ShareBoard) -> Reply:
    """Post the board for everybody, with the presser's name under it."""
    view = await exact_view(request, pressed.style)
    reply = await to_thread(position_reply, *unpack_backgammon(pressed.packed), view)
    return shared_by(reply, request.user_name)


@handlers.control
async def flip_board(request: Request, pressed: Flip) -> Reply:
    """Show the board from the other side, with the colours swapped."""
    position, last = unpack_backgammon(pressed.packed)
    view = await pressed_view(request, pressed.style)
    return await to_thread(private_position_reply, position.flipped(), last, view)


@handlers.control
async def list_ids(_: Request, pressed: ListIds) -> Reply:
    """List the position's IDs, to copy."""
    return ids_reply(unpack_backgammon(pressed.packed)[0])


@handlers.control
async def open_edit_form(_: Request, pressed: Edit) -> Form:
    """Open the form that edits the position."""
    return edit_form(unpack_backgammon(pressed.packed)[0], SaveEdit(pressed.style, pressed.packed))


@handlers.control
async def save_edit(request: Request, sent: SaveEdit) -> Reply:
    """Show the edited position, with its roller as White. Raises `InputError` for a bad field."""
    position = edited(unpack_backgammon(sent.packed)[0], request.fields).for_roller()
    return await to_thread(
        private_position_reply, position, None, await pressed_view(request, sent.style)
    )


@handlers.command("checker")
@app_commands.describe(
    size="The number of squares along one side of an empty board, up to 500. The default is 8",
    position="A FEN, link, pasted board or game, start, or white: 31 32 K33 black: 18 19 20",
    moves="Moves to play first: 11-15 23-19 8-11, or c3-d4 f6-g5",
    variant=VARIANT_HELP,
    style=STYLE_HELP,
)
@app_commands.autocomplete(variant=suggest_variants)
async def show_checkers(
    request: Request,
    size: int | None = None,
    position: str | None = None,
    moves: str | None = None,
    variant: str | None = None,
    style: Style | None = None,
) -> Reply:
    """Show a checkers position, or an empty checkerboard"""
    if (size or 0) > MAX_PICTURE_SIZE:  # a setting must not turn a board into a refusal
        style = style or "classic"
    view = await command_view(request, style)
    if position and not variant and size is None and await to_thread(is_backgammon, position):
        with for_other_command():
            reply, played = await to_thread(backgammon_reply, position, moves, None, view)
    else:
        reply, played = await to_thread(checker_reply, size, position, moves, variant, view.style)
    return await _with_play_through(request, reply, played)


@handlers.control
async def show_checkers_position(request: Request, pressed: ShowPosition) -> Reply:
    """Show the position in the style and from the side that the button names."""
    view = await pressed_view(request, pressed.style)
    reply = await to_thread(private_checkers_reply, *unpack_checkers(pressed.packed), view.style)
    return await with_picture_offers(request, reply)


@handlers.control
async def open_checkers_form(_: Request, pressed: EditPosition) -> Form:
    """Open the form that edits the position."""
    save = SavePosition(pressed.style, pressed.packed)
    return checkers.edit_form(unpack_checkers(pressed.packed)[0], save)


@handlers.control
async def save_checkers_edit(request: Request, sent: SavePosition) -> Reply:
    """Show the edited position from the same side. Raises `InputError` for a bad field."""
    position, _, flipped = unpack_checkers(sent.packed)
    position = checkers.edited(position, request.fields)
    view = await pressed_view(request, sent.style)
    return await to_thread(private_checkers_reply, position, None, flipped, view.style)


@handlers.control
async def set_up_pieces(request: Request, used: SetUp) -> Reply:
    """Show the starting position of the variant that the button or the menu names."""
    variant = read_variant(request.chosen or used.game)
    assert variant
    view = await pressed_view(request, used.style)
    return await to_thread(
        private_checkers_reply, CheckersPosition.start(variant), None, False, view.style
    )


@handlers.control
async def share_checkers_position(request: Request, pressed: SharePosition) -> Reply:
    """Post the position for everybody, with the presser's name under it."""
    reply = await to_thread(
        checkers_position_reply, *unpack_checkers(pressed.packed), pressed.style
    )
    return shared_by(reply, request.user_name)


@handlers.control
async def show_plain_board(request: Request, pressed: ShowPlainBoard) -> Reply:
    """Show the plain board in the style that the button names."""
    reply = await to_thread(plain_reply, pressed.size, pressed.style)
    share = SharePlainBoard(pressed.style, pressed.size)
    return await with_picture_offers(request, privately(reply, share))


@handlers.control
async def share_plain_board(request: Request, pressed: SharePlainBoard) -> Reply:
    """Post the plain board for everybody, with the presser's name under it."""
    return shared_by(await to_thread(plain_reply, pressed.size, pressed.style), request.user_name)


@handlers.command("tile")
@app_commands.describe(
    numbers="Four numbers from 1 to 99, clockwise: 1 5 7 9. Put | between tiles and / between rows",
    north="Which of the four numbers goes on top: 1 (the default), 2, 3 or 4",
    style=STYLE_HELP,
)
async def show_tiles(
    request: Request, numbers: str, north: int | None = None, style: Style | None = None
) -> Reply:
    """Show a tile with a number on each edge, or a layout of tiles"""
    view = await command_view(request, style)
    return await to_thread(tile_reply, numbers, north, view.style)


@handlers.control
async def redraw_tiles(request: Request, pressed: ShowTiles) -> Reply:
    """Show the tiles that the button holds."""
    style = (await pressed_view(request, pressed.style)).style
    reply = await to_thread(layout_reply, unpack_tiles(pressed.packed), style)
    return await with_picture_offers(request, privately(reply, ShareTiles(style, pressed.packed)))


@handlers.control
async def share_tiles(request: Request, pressed: ShareTiles) -> Reply:
    """Post the tiles for everybody, with the presser's name under them."""
    reply = await to_thread(layout_reply, unpack_tiles(pressed.packed), pressed.style)
    return shared_by(reply, request.user_name)


async def _with_play_through(request: Request, reply: Reply, moves: Moves) -> Reply:
    """Add Play through to a board, if the moves are enough for an animation."""
    if not moves.can_be_played_through:
        return reply
    key = await held.hold(request, to_json(moves), MOVES_DAYS)
    return with_row(reply, (Button("Play through", PlayThrough(key)),))


@handlers.control
async def show_animation(request: Request, pressed: PlayThrough) -> Reply:
    """Show the animation in a private message, with a Share button."""
    await request.conversation.think()
    reply = privately(await _animated(request, pressed.key), ShareAnimation(pressed.key))
    return replace(reply, replaces=False)


@handlers.control
async def share_animation(request: Request, pressed: ShareAnimation) -> Reply:
    """Post the animation for everybody, with the presser's name under it."""
    return shared_by(await _animated(request, pressed.key), request.user_name)


async def _animated(request: Request, key: str) -> Reply:
    if (data := await held.load(request, key)) is None:
        raise RefusalError(
            f"These moves have expired, or could not be stored. I keep them for {MOVES_DAYS} days. "
            "Run the command again."
        )
    moves, view = from_json(data, Moves), await exact_view(request, "picture")
    return await request.services.file_pool.run(_ANIMATE(moves, view.home), request.user_id)


_BACKGAMMON_HELP = Topic(
    "backgammon",
    "Backgammon positions",
    "Show a position",
    (
        Usage(
            "backgammon",
            "Show a position from an ID, a link, an export, a diagram, a screenshot or a `file`",
            (
                POSITION_EXAMPLE,
                "position:opening 31 moves:8/5 6/5 style:picture",
                "position:white: 6(3) 5(2) bar red: 4(2) 1 style:compact",
            ),
        ),
    ),
    note="If `moves` has several turns, press **Play through** to see them as an animation. "
    "A screenshot (PNG, JPEG or WebP) works wherever a position's `file` does. I first show you "
    "privately what I read, and go on when you press **That's right**.",
)


_CHECKER_HELP = Topic(
    "checker",
    "Checkers positions",
    "Show a checkers position",
    (
        Usage(
            "checker",
            "Show a checkers or draughts position, or an empty checkerboard",
            (
                "moves:11-15 23-19 style:picture",
                "position:W:W27,K19:B5,12",
                "moves:c3-d4 f6-g5 variant:brazilian",
                "size:8",
            ),
        ),
    ),
)


_TILE_HELP = Topic(
    "tile",
    "Tiles",
    "",
    (
        Usage(
            "tile",
            "Show a tile, or a layout of tiles",
            ("numbers:1 5 7 9 north:3", "numbers:1 5 7 9 | 2 3 4 5 @2 / 7 1 1 1 | ."),
        ),
    ),
)


_SHOW_POSITION_HELP = Topic(
    "show-position",
    "Positions in messages",
    "",
    note=(
        "Press and hold a message, or right-click it. Then choose **Apps > Show position**. "
        "I draw the position that is in its text, its file or its backgammon screenshot."
    ),
)


FEATURE = Feature(
    name="boards",
    handlers=(handlers, messages.handlers, screenshots.handlers),
    topics=(_BACKGAMMON_HELP, _CHECKER_HELP, _TILE_HELP, _SHOW_POSITION_HELP),
    personal=held.PERSONAL,
    expiry=held.EXPIRY,
)
