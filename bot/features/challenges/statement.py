"""A challenge's statement, written for a student."""

from bot.core.markdown import code_block, printable
from bot.core.replies import File
from bot.features.challenges.feedback import KEY, cut, visible
from bot.features.challenges.pages import blocks_of, paged
from classroom.brief import Brief, Example

_SHORT_STARTER = 600


def statement_pages(brief: Brief) -> list[str]:
    """The statement, the examples and the starter code."""
    if brief.shape == "function":
        examples = "\n".join(map(_call, brief.examples))
        blocks = [brief.statement, f"**Examples** ({KEY})\n{code_block(examples)}"]
    else:
        blocks = [*blocks_of(brief.statement), *map(_run, brief.examples)]
    if len(brief.starter) > _SHORT_STARTER:
        blocks.append("**Start from** the attached `starter.py`.")
    elif brief.starter.strip():
        starter = printable(brief.starter.expandtabs(4))
        blocks.append(f"**Start from this**\n{code_block(starter, 'python')}")
    if brief.seconds:
        blocks.append(f"-# Time limit: {brief.seconds} s for all cases.")
    # Paragraphs need an empty line between them, and Discord spaces code blocks by itself.
    spaced = (block if "```" in block or block[0] == "#" else f"{block}\n" for block in blocks)
    return [page.strip() for page in paged(spaced)]


def statement_files(brief: Brief) -> tuple[File, ...]:
    """What is handed out with the last page."""
    files = {"starter.py": brief.starter} if len(brief.starter) > _SHORT_STARTER else {}
    return tuple(File(name, text.encode()) for name, text in {**files, **brief.files}.items())


def _call(example: Example) -> str:
    answer = example.answer
    if isinstance(answer, str) and "\n" in answer:
        return f"{cut(example.given)}\ngives\n{cut(chr(10).join(visible(answer)), 800)}\n"
    return f"{cut(example.given)}\ngives {cut(repr(answer))}\n"


def _run(example: Example) -> str:
    output = code_block(printable(example.answer.expandtabs()))
    if not example.given.strip():
        return f"**It must print**\n{output}"
    return f"**With this input**\n{code_block(printable(example.given))}\nit must print\n{output}"
