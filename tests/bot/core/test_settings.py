import pytest

from bot.core.errors import SettingsError
from bot.core.settings import Settings, load_settings
from tests.support.shared import ROOT


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".env", b"DISCORD_TOKEN=a.b-c"),
        (".env", b'\xef\xbb\xbfDISCORD_TOKEN = " a.b-c "  \r\n'),
        (".env", "DISCORD_TOKEN='Bot a.b-c'\r\n".encode("utf-16")),
        (".env.txt", "DISCORD_TOKEN=\u201cBot a.b-c\u201d".encode()),
    ],
)
@pytest.mark.usefixtures("terminal")
def test_the_token_as_people_save_it(tmp_path, monkeypatch, name, content):
    (tmp_path / name).write_bytes(content)
    assert load_settings().token == "a.b-c"
    assert "a.b-c" not in repr(load_settings())
    monkeypatch.setenv("DISCORD_TOKEN", "Bot other")
    assert load_settings().token == "other"


@pytest.mark.parametrize(
    ("count", "ids", "expected"),
    [
        ("4", "0, 2-3", (0, 2, 3)),
        ("4", "", None),
        ("", "0", "needs SHARD_COUNT"),
        ("2", "2", "from 0 to 1"),
        ("0", "", "at least 1"),
        ("2", "one", "must be a number"),
    ],
)
@pytest.mark.usefixtures("terminal")
def test_shard_settings(monkeypatch, count, ids, expected):
    monkeypatch.setenv("SHARD_COUNT", count)
    monkeypatch.setenv("SHARD_IDS", ids)
    if isinstance(expected, str):
        with pytest.raises(SettingsError, match=expected):
            load_settings()
    else:
        assert load_settings().shard_ids == expected


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize(
    "path", [r"C:\boardbot\new\bot.db", r"\\server\tests\a.db", "sqlite:///C:\\José\\"]
)
@pytest.mark.usefixtures("terminal")
def test_a_backslash_is_read_as_typed(tmp_path, quote, path):
    text = f"DATABASE_URL={quote}{path}{quote}\r\nDATABASE_KEY={quote}${{A}}\\n{quote} # mine\r\n"
    (tmp_path / ".env").write_bytes(text.encode())
    assert (load_settings().database_url, load_settings().database_key) == (path, "${A}\\n")
    assert "${A}" not in repr(load_settings())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('DATABASE_URL="secret.db\n', "line with DATABASE_URL"),
        ('DATABASE_KEY="secret\nOTHER=b"\n', "line with DATABASE_KEY"),
        ('OTHER="a\nDATABASE_KEY="secret"\n', "line with DATABASE_KEY"),
        ("\nDATABASE_KEY: secret\n", "line with DATABASE_KEY"),
        ("DATABASE_URL:secret.db", "line with DATABASE_URL"),
        ("set DATABASE_URL=secret.db", "line with DATABASE_URL"),
        ('$env:DATABASE_URL="secret.db"', "line with DATABASE_URL"),
        ("PRIVACY_CONTACT=Ask in #secret", "line with PRIVACY_CONTACT"),
        ("PRIVACY_POLICY_URL=see the wiki", "must look like https://"),
        (f"PRIVACY_CONTACT={'a' * 151}", "up to 150 characters"),
    ],
)
@pytest.mark.usefixtures("terminal")
def test_a_setting_that_cannot_be_read_is_refused_and_not_passed_over(tmp_path, text, cause):
    (tmp_path / ".env").write_text(text)
    with pytest.raises(SettingsError, match=cause) as raised:
        load_settings()
    assert "secret" not in str(raised.value)


@pytest.mark.usefixtures("terminal")
def test_the_example_file_and_other_programs_lines_are_read(tmp_path):
    more = 'PRIVACY_CONTACT="Ask in #help"\nexport SHARD_COUNT=2 #two\nMY_DATABASE_URL: "a\n'
    (tmp_path / ".env").write_text((ROOT / ".env.example").read_text() + more)
    assert load_settings() == Settings(privacy_contact="Ask in #help", shard_count=2)
