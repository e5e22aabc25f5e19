"""The demo's page in Chromium, at a phone's size, used as a person would use it."""

import re
import shutil
from contextlib import asynccontextmanager
from importlib.util import find_spec

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HAS_BROWSER = bool(CHROMIUM and find_spec("playwright"))
PHONE = {"width": 390, "height": 844}
_PATIENCE = 90_000  # milliseconds
_LAST_ACTION = "() => simcordPreview.lastAction?.requestId"
_ACTION_ENDED = f"last => simcordPreview.ready && ![last, undefined].includes(({_LAST_ACTION})())"


@asynccontextmanager
async def on_a_phone(url, **options):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(**{"viewport": PHONE} | options)
        page.set_default_timeout(_PATIENCE)
        phone = Phone(page)
        await page.goto(url)
        await page.wait_for_function("() => window.simcordPreview?.lastAction")
        yield phone
        await browser.close()


class Phone:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")
        self.requested = []
        page.on("request", lambda request: self.requested.append(request.url))

    async def message(self, text):
        """Wait for a message that holds this pattern, and give the last one."""
        found = self.messages.filter(has_text=re.compile(text, re.DOTALL)).last
        try:
            await found.wait_for()
        except Exception as error:
            error.add_note("\n\n".join((await self.messages.all_inner_texts())[-3:]))
            raise
        identity = await found.get_attribute("data-message-id")
        return self.page.locator(f'.channel-message[data-message-id="{identity}"]')

    async def _act(self, action):
        """Do it again if the page has refused it, because a message changed just before."""
        while True:
            await self.page.wait_for_function("() => simcordPreview.ready")
            last = await self.page.evaluate(_LAST_ACTION)
            await action()
            await self.page.wait_for_function(_ACTION_ENDED, arg=last)
            result = await self.page.evaluate("() => simcordPreview.lastAction")
            if "stale-revision" not in [each["code"] for each in result["diagnostics"]]:
                assert result["settlement"] == "settled", result
                return

    async def view_as(self, name):
        await self.page.wait_for_function("() => simcordPreview.ready")
        (chosen,) = await self.page.get_by_label("Viewing as").select_option(label=name)
        is_shown = "id => simcordPreview.ready && simcordPreview.viewerId === id"
        await self.page.wait_for_function(is_shown, arg=chosen)

    async def send(self, text):
        """Paste a text, such as a whole command, and send it."""
        await self.page.locator("#channel-composer-input").fill(text)
        await self._act(self.page.locator("#send-message").click)

    async def reply(self, message, text):
        await message.hover()
        await message.get_by_role("button", name="Reply").click()
        await self.send(text)

    async def shows_whole(self, message):
        """Wait until all of a message is on the screen, with no scrolling."""
        from playwright.async_api import expect

        await expect(message).to_be_in_viewport(ratio=0.99, timeout=_PATIENCE)

    async def command(self, name, file=None):
        """Choose a command from the list, and send it."""
        await self.page.locator("#channel-composer-input").fill(f"/{name}")
        title = self.page.get_by_text(f"/{name}", exact=True)
        await self.page.locator(".command-entry").filter(has=title).click()
        if file:
            if not await self.page.locator(".command-file-input").count():
                await self.page.locator(".command-suggestion[data-value=file]").click()
            await self.page.locator(".command-file-input").set_input_files(file)
        await self._act(self.page.locator("#send-message").click)

    async def press(self, message, label):
        await self._act(message.get_by_role("button", name=label, exact=True).click)

    async def choose(self, message, label):
        async def pick():
            await message.locator(".select-trigger").first.click()
            await message.locator(".select-option").filter(has_text=label).first.click()

        await self._act(pick)

    async def fill(self, message, label, text):
        """Open a form, and submit it with this text in its first box."""
        await self.press(message, label)
        form = self.page.locator(".modal-dialog")
        await form.get_by_role("textbox").first.fill(text)
        await self._act(form.get_by_role("button", name="Submit").click)
