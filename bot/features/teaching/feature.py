"""What teaching a class adds to the bot."""

from bot.core.topics import Topic, Usage
from bot.features.declaration import Feature, route
from bot.features.roster.teachers import for_teachers
from bot.features.teaching import commands, controls, gradebook
from bot.features.teaching.handlers import (
    adding,
    arena,
    assigning,
    deleting,
    exporting,
    extending,
    marking,
    progress,
    roster,
    roster_file,
    student,
)
from bot.features.teaching.posts import post_openings, post_reminders
from bot.features.teaching.regrading import regrade_all

_LESSON = Topic(
    "teaching",
    "Teaching a class",
    "Set challenges",
    (
        Usage(
            "class assign",
            "Post a challenge",
            ("name:tile deadline:3 days", "name:roll deadline:tomorrow 5pm timezone:Europe/Berlin"),
            shown_after_mistakes=True,
        ),
        Usage("class progress", "See who has passed"),
        Usage("class export", "Download marks and code"),
        Usage("class add", "Attach a zip of your own exercises", ("file:",)),
        Usage("class remove", "Hide or delete one", ("name:mine",)),
    ),
    note="By default, these are for members who may manage the server.",
)
_TERM = Topic(
    "term",
    "A whole term",
    "Run a whole term",
    (
        Usage("class roster", "Attach your list of students, and confirm who joins", ("file:",)),
        Usage("class student", "Read code, mark and comment", ("member:",)),
        Usage("class extend", "Give more time", ("member: name:tile deadline:2 days",)),
        Usage("class export", "Fill your gradebook", ("format:canvas", "format:moodle")),
        Usage("class arena", "Hold a tournament of `choose-move` programs"),
    ),
    note="`/class assign` also takes `section`, `opens` and `closes`.",
)

TEACHING = Feature(
    name="teaching",
    commands=(commands.class_,),
    routes=for_teachers(
        route(controls.Assign, assigning.answer),
        route(controls.Extend, extending.answer),
        route(controls.ProgressPage, progress.turn),
        route(controls.PickProgress, progress.pick),
        route(controls.RosterPage, roster.turn),
        route(controls.RemoveMissing, roster_file.remove_missing),
        route(controls.AboutRosterFile, roster_file.answer),
        route(controls.OpenMaximumsForm, gradebook.open_maximums_form),
        route(controls.SetMaximums, gradebook.set_maximums),
        route(controls.ConfirmClaims, roster.confirm),
        route(controls.PickClaim, roster.pick_claim),
        route(controls.Export, exporting.answer),
        route(controls.ExportToCanvas, exporting.to_canvas),
        route(controls.AddAnyway, adding.answer),
        route(controls.AskToDeleteChallenge, deleting.ask_about_challenge),
        route(controls.DeleteChallenge, deleting.erase_challenge),
        route(controls.AskToDeleteClass, deleting.ask),
        route(controls.DeleteClass, deleting.erase),
        route(controls.StudentPage, student.turn),
        route(controls.OpenLinkForm, student.open_link_form),
        route(controls.LinkForm, student.link_typed),
        route(controls.Link, student.link),
        route(controls.AskToUnlink, student.ask_to_unlink),
        route(controls.Unlink, student.unlink),
        route(controls.PickWork, marking.pick),
        route(controls.OpenMarkForm, marking.open_form),
        route(controls.MarkForm, marking.set_mark),
        route(controls.PickArenaSection, arena.start),
    ),
    topics=(_LESSON, _TERM),
    chores=(post_openings, post_reminders, regrade_all),
)
