"""Which column of a roster holds what, by the headings of Canvas, Moodle and people."""

import re
import unicodedata
from collections.abc import Sequence

from games.errors import InputError, quote

# The whole name, unless another column has one half of it.
_NAME_OR_HALF = "name|nom|nombre|nome|naam|namn|navn|имя|ім'я|이름"
# By the field of `Listing`. Where a file has several, the first here counts, so the words for
# Moodle's ID number stand before the others. Canvas writes English in every language.
_HEADINGS = {
    "name": f"""student|student name|full name|{_NAME_OR_HALF}|names|students|display name|pupil
        |vollständiger name|nom complet|nombre completo|nome completo|volledige naam
        |imię i nazwisko|ad soyad|adı soyadı|фио|піб|姓名|氏名|名前|성명""",
    "first_name": """first name|given name|given names|forename|first|vorname|prénom|nombres
        |primeiro nome|nome próprio|voornaam|förnamn|fornavn|etunimi|imię|křestní jméno|ad|adı|名
        |名字|الاسم الأول""",
    "last_name": """last name|surname|family name|last|nachname|familienname|nom de famille
        |apellido(s)|apellido|cognoms|sobrenome|apelido|último nome|cognome|achternaam|efternamn
        |etternavn|efternavn|sukunimi|nazwisko|příjmení|soyad|soyadı|фамилия|прізвище|姓|姓氏|성
        |الاسم الأخير|اسم العائلة""",
    "number": """sis user id|id number|id-nummer|numéro d'identification|número de id|número id
        |número de identificación|número de identificação|codice identificativo|numer id
        |tunnistenumero|id numarası|индивидуальный номер|идентификационный номер
        |ідентифікаційний номер|idナンバー|id 번호|学号|學號|رقم المعرف
        |student id|student number|student no|student id number|matriculation number|matric no
        |matrikelnummer|numéro d'étudiant|numéro étudiant|matricule|matrícula|matricola
        |studentnummer|numer albumu|öğrenci no|学籍番号|학번|sid|id|user id""",
    "email": """email address|email|mail|emails|e-mail-adresse|adresse de courriel|adresse e-mail
        |courriel|dirección de correo|dirección email|correo electrónico|correo
        |adreça electrònica|endereço de e-mail|indirizzo email|e-mailadres|e-postadress
        |e-postadresse|e-post|sähköpostiosoite|adres e-mail|e-mailová adresa|e-posta adresi|e-posta
        |адрес электронной почты|электронная почта|електронна пошта|メールアドレス|이메일 주소
        |이메일|电子邮件地址|电子邮件|电子邮箱|email地址|邮箱|電子郵件信箱|電子郵件|電子信箱
        |عنوان البريد الإلكتروني""",
    "login": """sis login id|username|login|login id|anmeldename|nom d'utilisateur|nombre de usuario
        |gebruikersnaam|логин|ユーザ名|用户名""",
    "section": """section|sections|section name|groups|group|group name|class|gruppen|gruppe|klasse
        |groupes|groupe|classe|grupos|grupo|grups|turma|gruppi|gruppo|groepen|groep|grupper|ryhmät
        |grupy|grupa|skupiny|gruplar|grup|группы|группа|групи|група|グループ|모둠|그룹|小组|班级|群組
        |分組|المجموعات""",
    "role": "role|roles",
}
TITLES = {
    "name": "Name",
    "first_name": "First name",
    "last_name": "Last name",
    "number": "Student number",
    "email": "Email",
    "login": "Login",
    "canvas_id": "Canvas's ID",
    "section": "Section",
    "role": "Role",
}
_HALVES = {"first_name", "last_name"}
_STUDENTS_EMAIL = re.compile(r"(student|school|university|college)s?email(address)?")  # no parent's


def _key(heading: str) -> str:
    """The same with any case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", heading.casefold().replace("#", "number"))
    return re.sub(r"[\W_]", "", letters).replace("\u0131", "i")  # Turkish I has no dot when small


_KEYS = {field: list(map(_key, headings.split("|"))) for field, headings in _HEADINGS.items()}


def known_columns(header: Sequence[str]) -> dict[str, int]:
    """By field, the index of its column. Empty unless one of them tells students apart."""
    keys = [_key(heading) for heading in header]
    found = {}
    for field, known in _KEYS.items():
        if key := next((key for key in known if key in keys), None):
            found[field] = keys.index(key)
    if "id" in keys and {"sisuserid", "sisloginid"} & set(keys):
        found = {field: index for field, index in found.items() if keys[index] != "id"}
        found["canvas_id"] = keys.index("id")
    other_emails = [index for index, key in enumerate(keys) if _STUDENTS_EMAIL.fullmatch(key)]
    if other_emails:
        found.setdefault("email", other_emails[0])
    if "name" in found and keys[found["name"]] in map(_key, _NAME_OR_HALF.split("|")):
        found = with_halves(found)
    return found if found.keys() - {"section", "role"} else {}


def with_halves(columns: dict[str, int]) -> dict[str, int]:
    """Beside a column with one half of the name, the name's column holds the other half."""
    lacking = _HALVES - columns.keys()
    if len(lacking) != 1:
        return columns
    return {min(lacking) if field == "name" else field: index for field, index in columns.items()}


def check_distinct(header: Sequence[str], columns: dict[str, int]) -> None:
    """Raises `InputError` if a heading that counts stands twice."""
    keys = [_key(heading) for heading in header]
    for index in columns.values():
        if keys.count(keys[index]) > 1:
            raise InputError(
                f"Two columns are headed {quote(header[index])}, so I cannot tell which to take. "
                "Rename or delete one."
            )
