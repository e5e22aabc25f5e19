"""What Rollout, its Stop and its Share do."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.network import DELIVERY_ERRORS
from bot.chat.request import Request
from bot.core.allowance import Allowance
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply
from bot.core.sharing import privately, shared_by
from bot.features.analysis.backgammon.question import Question, unpacked
from bot.features.analysis.backgammon.rollout.replies import progress_text, rollout_reply
from bot.features.analysis.backgammon.rollout.running import Run, carry_out, plan
from bot.features.analysis.backgammon.rollout.stored import held_rollout, hold_rollout
from bot.features.analysis.controls import ShareRollout, StartRollout, StopRollout
from bot.storage.keys import new_key

_ROLLOUTS = Allowance("rollouts", per_person=1, in_all=3)
# A Stop reaches the process that got the start, since both share a shard.
_runs: dict[str, Run] = {}


async def start(request: Request, pressed: StartRollout) -> Reply:
    """Shows its progress in a private message, which then becomes the result."""
    engine, key = request.services.engine, new_key()
    with _ROLLOUTS.hold(request.user_id):
        await request.conversation.progress()
        run = await plan(engine, request.user_id, unpacked(pressed.packed, pressed.plays))

        async def report() -> None:
            text = progress_text(run.position, run.plays, run.so_far)
            stop = Button("Stop", StopRollout(key), "danger")
            with suppress(*DELIVERY_ERRORS):  # a lost notice must not stop the work
                await request.conversation.show(
                    Reply(text, rows=((stop,),), private=True, replaces=True)
                )

        _runs[key] = run
        try:
            await report()
            await carry_out(engine, run, report)
        except RefusalError:  # the engine has failed, and the rounds so far are still good
            if not run.rounds:
                raise
        finally:
            del _runs[key]
    return await _result(request, run)


async def stop(request: Request, pressed: StopRollout) -> Reply:
    """The result so far. Raises `RefusalError` if the rollout is not running any more."""
    if (run := _runs.get(pressed.key)) is None:
        raise RefusalError("That rollout has ended already. If it shows no result, start it again.")
    run.is_stopped = True
    return await _result(request, run)


async def share(request: Request, pressed: ShareRollout) -> Reply:
    """The result for everybody, with the presser's name under it."""
    question, found = await held_rollout(request, pressed.key)
    return shared_by(rollout_reply(*question, found), request.user_name)


async def _result(request: Request, run: Run) -> Reply:
    question, found = Question(run.position, run.plays), run.so_far
    reply = rollout_reply(*question, found)
    if not found.trials:
        return replace(reply, private=True, replaces=True)
    return privately(reply, ShareRollout(await hold_rollout(request, question, found)))
