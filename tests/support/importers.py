"""What Canvas and Moodle do with a file of grades, as far as their public source shows it.

Neither model has met a live site. Canvas's follows `gradebook_importer.rb`,
`process_gradebook_upload.js` and `interpret_grade`, and Moodle's follows `load_data.php` and
`grade_import_commit`. In both, `grades` holds what there is, by student and assignment.
"""

import csv
import io
import re
from dataclasses import dataclass, field


class AbortedError(Exception):
    """The import stops, and changes nothing."""


def table(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def _with_one_point(cell):
    """In every language and column, Canvas takes a number's last comma or point as decimal."""
    if not re.fullmatch(r"-?[0-9.,]+%?", cell):
        return cell
    whole, point, rest = cell.replace(",", ".").rpartition(".")
    return whole.replace(".", "") + point + rest


@dataclass
class Canvas:
    students: dict
    """By Canvas's ID: name, SIS ID, login and section."""
    points: dict
    """By heading, such as `Die (1234)`."""
    grades: dict = field(default_factory=dict)

    def export(self, section=None, decimal="."):
        def shown(grade):
            is_number = isinstance(grade, int | float)
            return f"{grade:.2f}".replace(".", decimal) if is_number else grade

        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *self.points],
            ["    Points Possible", "", "", "", "", *map(shown, self.points.values())],
        ]
        for key, (name, *rest) in self.students.items():
            if section in (None, rest[-1]):
                grades = (shown(self.grades.get((key, heading), "")) for heading in self.points)
                rows.append([name, key, *rest, *grades])
        csv.writer(text := io.StringIO(), delimiter=";" if decimal == "," else ",").writerows(rows)
        return text.getvalue()

    def take(self, content):
        """The teacher lets it create unknown assignments. An unknown student fails the test."""
        header, possible, *rows = ([*map(_with_one_point, row)] for row in table(content))
        if header[:2] != ["Student", "ID"] or header[4] != "Section":
            raise AbortedError("Invalid header row")
        assert "Points Possible" in possible[0]
        for column, heading in enumerate(header[5:], 5):
            assignment = self._assignment(heading, possible[column])
            for row in rows:
                self._post((self._student(row), assignment), row[column])

    def _assignment(self, heading, possible):
        """Found by its ID or its exact title. Only a new one takes its points from the file."""
        for known in self.points:
            title, _, key = known.rpartition(" ")
            if heading.endswith(f" {key}") or heading == title:
                return known
        created = f"{heading} ({9000 + len(self.points)})"
        self.points[created] = float(possible)
        return created

    def _student(self, row):
        if row[1] in self.students:
            return row[1]
        return next(
            key
            for theirs, ours in ((1, 2), (2, 3), (0, 0))
            for key, student in self.students.items()
            if row[ours] and student[theirs] == row[ours]
        )

    def _post(self, place, cell):
        """No text means "leave it": whatever is no grade erases the one that is there."""
        if cell.upper() in ("EX", "EXCUSED"):
            self.grades[place] = "EX"
        elif found := re.fullmatch(r"(\d*\.?\d+)(%?)", cell):
            scale = self.points[place[1]] / 100 if found[2] else 1
            self.grades[place] = round(float(found[1]) * scale, 4)
        else:
            self.grades.pop(place, None)


@dataclass
class Moodle:
    students: dict
    """By first name: ID number and email."""
    maximums: dict
    """By grade item."""
    grades: dict = field(default_factory=dict)

    def export(self):
        items = [f"Assignment: {item} (Real)" for item in self.maximums]
        rows = [["First name", "ID number", "Email address", *items, "Course total (Real)"]]
        for name, keys in self.students.items():
            grades = (self.grades.get((name, item), "-") for item in self.maximums)
            rows.append([name, *keys, *grades, "-"])
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue()

    def take(self, content, by):
        """The teacher maps each column to its namesake, or to a new item, which is out of 100."""
        header, *rows = table(content)
        which, changes = ["ID number", "Email address"].index(by), {}
        for row in rows:
            key = row[header.index(by)]
            found = [name for name, keys in self.students.items() if key and keys[which] == key]
            if len(found) != 1:
                raise AbortedError(f"No user with {key!r}")
            for item, cell in zip(header[4:], row[4:], strict=True):
                if cell not in ("", "-") and not re.fullmatch(r"\d+(\.\d+)?", cell):
                    raise AbortedError(f"{cell} is no grade")
                grade = None if cell in ("", "-") else float(cell)
                if grade and grade > self.maximums.get(item, 100):
                    raise AbortedError(f"{cell} is above the maximum")
                changes[found[0], item] = grade
        self.maximums = dict.fromkeys(header[4:], 100) | self.maximums
        self.grades = {at: g for at, g in (self.grades | changes).items() if g is not None}
