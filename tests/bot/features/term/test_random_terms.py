"""Random terms, played through the bot, against the rules of a class.

- Nothing that a student does changes or hides what the teacher has recorded.
- A student sees nobody else's data, and no challenge that is not open to them.
- Nothing that the teacher does loses marks without a question first.
"""

import random
import re
from collections import Counter

import pytest

from bot.features.course import grading
from bot.features.course import links as course_links
from bot.features.course.people import load_course, mark
from classroom.results import Failure, Grade
from tests.support.chat import attached, choices, controls, labels, menus
from tests.support.classes import delete_data, rows_of, stored_text, submit

HOUR = 3600
STEPS = 90
NUMBERS = ("451", "452", "453")
CHALLENGES = ("die", "exam")
SECRET = "The secret question."


class Term:
    """Each step is a method. It keeps what a witness could know, and checks the bot against it."""

    def __init__(self, chat, teacher, services, seed):
        self.chat, self.teacher, self.services = chat, teacher, services
        self.random = random.Random(seed)
        self.students = [chat.member(f"member-{letter}") for letter in "abcd"]
        self.sections = {}
        """By number, of those on the roster."""
        self.opens = {name: {} for name in CHALLENGES}
        """By challenge and section."""
        self.claims = {}
        self.owners = {}
        """By comment, the member who got it, and the row on which their deletion left it."""
        self.was_asked = False

    # What the bot holds

    async def look(self):
        course = await load_course(self.services.database, self.chat.guild.id)
        self.links, self.rows, self.notes = {}, {}, Counter()
        for person in course.people:
            for name in CHALLENGES:
                entry = course.entries[name]
                given, standing = person.adjustment(entry), course.standing(entry, person)
                if given.comment:
                    self.notes[name, given.mark, given.comment] += 1
                if person.listing:
                    self.rows[person.listing.number, name] = {
                        "note": given.comment,
                        "mark": mark(standing, entry, person, self.services.now()),
                        "attempts": standing.attempts if standing else 0,
                    }
            if person.listing and person.user_id and not person.has_left:
                self.links[person.user_id] = person.listing.number

    def is_open(self, name, student):
        opens, now = self.opens[name], self.services.now()
        own = opens.get(self.sections.get(self.links.get(student.id)), opens.get(""))
        if student.id in self.links and own is not None:
            return own <= now
        is_for_all = "" in opens or (opens and set(self.sections.values()) <= set(opens))
        if name == "die" and student.id in self.links:
            return True
        return bool(name == "die" or is_for_all) and all(at <= now for at in opens.values())

    # What students do. Each gives the text that they saw.

    async def claim(self, student):
        number = self.random.choice(NUMBERS)
        seen = (await self.chat.slash("challenge join", student, id=number)).content
        if "asked to join" in seen:
            self.claims[student.id] = number
        return seen

    async def submit(self, student):
        name, passed = self.random.choice(CHALLENGES), self.random.randint(0, 4)
        seen = (await submit(self.chat, student, f"code_{student.id} = {passed}", name)).content
        assert (f"{passed} of 4" in seen) == self.is_open(name, student), seen
        return seen

    async def read(self, student):
        shown = await self.chat.slash("challenge show", student, name="exam")
        assert (SECRET in shown.content) == self.is_open("exam", student)
        others = [
            await self.chat.slash(f"challenge {each}", student) for each in ("list", "status")
        ]
        seen = " ".join(each.content for each in others)
        if "Export" in labels(summary := await self.chat.slash("privacy", student)):
            seen += (await attached(await self.chat.click(summary, "Export", student))).decode()
        return seen

    async def delete(self, student):
        summary = await self.chat.slash("privacy", student)
        is_known = "Delete" in labels(summary)
        seen = (await delete_data(self.chat, student) if is_known else summary).content
        stored = await stored_text(self.services)
        assert str(student.id) not in stored
        assert student.name not in stored
        self.claims.pop(student.id, None)
        for owners in self.owners.values():
            if student.id in owners:
                owners.remove(student.id)
            elif self.links.get(student.id) not in owners:
                continue
            owners.add(self.links.get(student.id))
        self.links.pop(student.id, None)
        return seen

    async def student_step(self, step):
        student, rows, notes = self.random.choice(self.students), self.rows, self.notes
        seen = await step(student)
        links, own = dict(self.links), self.links.get(student.id)
        await self.look()
        assert (self.notes, self.links, self.rows.keys()) == (notes, links, rows.keys())
        for key, before in rows.items():
            after = self.rows[key]
            if step == self.submit and key[0] == own:
                assert after["note"] == before["note"]
                assert after["mark"] == before["mark"] or not before["note"]
                assert (after["mark"] or 0) >= (before["mark"] or 0)
            else:
                assert after == before
        assert set(re.findall(r"(?:Pupil |pupil)(\d+)", seen)) <= {own}
        assert set(re.findall(r"code_(\d+)", seen)) <= {str(student.id)}
        for note in re.findall(r"note-\d+", seen):
            assert self.owners[note] & {student.id, own or "no row"}
        assert SECRET not in seen or self.is_open("exam", student)

    # What the teacher does

    async def slash(self, command, **options):
        return await self.chat.slash(f"class {command}", self.teacher, **options)

    async def perhaps_agree(self, message):
        """A red button stands under a question."""
        red = [each["label"] for each in controls(message) if each.get("style") == 4]
        red = [label for label in red if label != "Delete class…"]
        if not (red and self.random.random() < 0.6):
            return None
        self.was_asked = True
        return await self.chat.click(message, red[0], self.teacher)

    async def upload(self):
        listed = self.random.sample(NUMBERS, self.random.choice([2, 3, 3]))
        sections = {n: "AB"[int(n) % 2 ^ (self.random.random() < 0.2)] for n in listed}
        lines = [f"Pupil {n},{n},pupil{n}@example.org,{sections[n]}" for n in listed]
        text = "\n".join(["name,id,email,section", *lines])
        reply = await self.slash("roster", file=("roster.csv", text.encode()))
        if "Remove 1 student" in labels(reply):
            await self.chat.click(reply, "Remove 1 student", self.teacher)
            await self.perhaps_agree(reply)
        course = await load_course(self.services.database, self.chat.guild.id)
        self.sections = {each.number: each.section for each in course.listings}
        self.claims = {who: n for who, n in self.claims.items() if n in self.sections}

    async def confirm(self):
        page, links = await self.slash("roster"), self.links
        if "Confirm" in labels(page):
            await self.chat.click(page, "Confirm", self.teacher)
            await self.check_confirmed(links)
        elif menus(page):
            await self.chat.choose(page, self.random.choice(choices(page)), self.teacher)
            await self.perhaps_agree(page)

    async def check_confirmed(self, links):
        await self.look()
        wanted = Counter([*self.claims.values(), *links.values()])
        for member, number in self.links.items() - links.items():
            assert (self.claims[member], wanted[number]) == (number, 1)

    async def relink(self):
        page = await self.slash("student", member=self.random.choice(self.students))
        if "Unlink" in labels(page) and self.random.random() < 0.4:
            await self.chat.click(page, "Unlink", self.teacher)
        elif "Link…" in labels(page):
            await self.chat.fill(page, "Link…", self.teacher, student=self.random.choice(NUMBERS))
        await self.perhaps_agree(page)

    async def set_mark(self):
        student = self.random.choice(self.students)
        page = await self.slash("student", member=student)
        if not menus(page):
            return
        name, note = self.random.choice(choices(page)), f"note-{len(self.owners)}"
        await self.chat.choose(page, name, self.teacher)
        self.owners[note] = {student.id}
        for old in re.findall(r"note-\d+", page.content):  # the teacher sees it, and overwrites it
            self.owners[note] |= self.owners[old]
            self.notes = Counter({key: 1 for key in self.notes if key[2] != old})
        self.rows.pop((self.links.get(student.id), name), None)
        fields = {"mark": str(self.random.randint(0, 100)), "comment": note}
        await self.chat.fill(page, "Mark or comment…", self.teacher, **fields)

    async def assign(self):
        name, section = self.random.choice(CHALLENGES), self.random.choice(["", "", "A", "B"])
        hours = self.random.choice([0, 0, 2])
        if section and section not in self.sections.values():
            return
        options = {"opens": f"{hours} hours" if hours else "none", "deadline": "5 hours"}
        reply = await self.slash(
            "assign", name=name, **options, **{"section": section} if section else {}
        )
        if posted := await self.perhaps_agree(reply) if reply.ephemeral else reply:
            self.opens[name][section] = self.services.now() + hours * HOUR
            if SECRET in posted.content:
                assert all(self.is_open("exam", student) for student in self.students)

    async def export(self):
        wanted = self.random.choice(["attempts", "canvas"])
        reply, links = await self.slash("export", format=wanted), self.links
        if "Export without them" in labels(reply):
            answers = [label for label in labels(reply) if "xport" in label]
            reply = await self.chat.click(reply, self.random.choice(answers), self.teacher)
            notes, rows = self.notes, self.rows
            await self.check_confirmed(links)
            self.check_nothing_is_lost(notes, rows)
        if "No, export" in labels(reply):
            await self.chat.click(reply, "No, export", self.teacher)
        sheets = range(len(reply.attachments) if wanted == "canvas" else bool(reply.attachments))
        lines = [line for index in sheets for line in await rows_of(reply, index)]
        if wanted == "attempts":
            comments = {line["comment"] for line in lines if line.get("comment")}
            assert comments == {comment for *_, comment in self.notes}
        else:
            cells = {
                (line["SIS User ID"], name): float(line[name].removesuffix("%"))
                for line in lines
                for name in line.keys() & CHALLENGES
                if line["SIS User ID"]
            }
            assert cells == {key: self.rows[key]["mark"] for key in cells}
            assert cells.keys() >= {key for key, row in self.rows.items() if row["note"]}

    async def wait(self):
        self.services.clock.seconds += self.random.choice([1, 3, 24]) * HOUR

    def check_nothing_is_lost(self, notes, rows):
        assert self.notes >= notes, "not even a question deletes a mark here"
        for key, before in rows.items():
            if not self.was_asked and (before["note"] or before["attempts"]):
                assert self.rows[key]["attempts"] >= before["attempts"]
                assert before["note"] in ("", self.rows[key]["note"])

    async def teacher_step(self, step):
        self.was_asked, links = False, self.links
        before = self.notes, self.rows
        await step()
        if step == self.set_mark:
            before = self.notes, self.rows
        await self.look()
        self.check_nothing_is_lost(*before)
        if self.links != links or step == self.confirm:
            waiting = await course_links.waiting_claims(self.services.database, self.chat.guild.id)
            self.claims = {each.user_id: each.row.listing.number for each in waiting}


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 5])
async def test_a_random_term(chat, teacher, services, own_challenge, monkeypatch, seed):
    async def grade(user_id, name, own, work, *_):
        passed = int(work.text.split()[-1])
        return Grade(passed, 4, None if passed == 4 else Failure("wrong answer"))

    monkeypatch.setattr(grading, "check_sandbox_installed", lambda: None)
    monkeypatch.setattr(services.sandbox, "grade", grade)
    await own_challenge("exam", SECRET)
    chat.nameless = r"<@\d+> for \*\*(die|exam)"  # marked, with no submission and no row
    term = Term(chat, teacher, services, seed)
    students = {term.claim: 4, term.submit: 6, term.read: 2, term.delete: 2}
    teachers = {term.upload: 1.5, term.confirm: 3, term.relink: 1, term.set_mark: 3}
    teachers |= {term.assign: 2, term.export: 2, term.wait: 1}
    weights = students | teachers
    await term.look()
    for step in term.random.choices(list(weights), list(weights.values()), k=STEPS):
        print(step.__name__)
        services.clock.seconds += 1
        await (term.student_step if step in students else term.teacher_step)(step)
