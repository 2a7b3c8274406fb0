import { expect, type Locator, type Page, test } from "@playwright/test";

/** VS Code's window, worked with keyboard and mouse. */
export class Workbench {
  readonly page: Page;
  readonly text: Locator;
  readonly errorSquiggles: Locator;
  readonly warningSquiggles: Locator;
  readonly hover: Locator;
  readonly suggestions: Locator;
  readonly notifications: Locator;
  readonly picker: Locator;
  readonly settings: Locator;
  readonly status: Locator;

  constructor(page: Page) {
    this.page = page;
    this.text = page.locator(".editor-instance .view-lines");
    this.errorSquiggles = page.locator(".editor-instance .squiggly-error");
    this.warningSquiggles = page.locator(".editor-instance .squiggly-warning");
    this.hover = page.locator(".editor-instance .monaco-hover:visible");
    this.suggestions = page.locator(".suggest-widget.visible .monaco-list-row .label-name");
    this.notifications = page.locator(".notification-toast");
    this.picker = page.locator(".quick-input-widget");
    this.settings = page.locator(".settings-editor.search-mode");
    this.status = page.locator('[id="pulumi-k8s-ls.pulumi-k8s-ls.target"]');
  }

  /** Filters the open picker, and chooses the first entry that has the text. */
  async pick(text: string, prefix = ""): Promise<void> {
    await this.picker.locator(".quick-input-box input").fill(prefix + text);
    await this.picker.locator(".monaco-list-row", { hasText: text }).first().click({ timeout: 10_000 });
  }

  private async pickFromPalette(text: string, prefix: string): Promise<void> {
    // While the window starts, it lacks commands and closes the palette by moving the focus.
    await expect(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await expect(this.picker).toBeVisible({ timeout: 5_000 });
      await this.pick(text, prefix);
    }).toPass({ timeout: 90_000 });
  }

  async run(command: string): Promise<void> {
    await this.pickFromPalette(command, ">");
  }

  async open(file: string): Promise<void> {
    await this.pickFromPalette(file, "");
    await expect(this.page.locator(".tab.active")).toContainText(file);
    await expect(this.text).toBeVisible();
  }

  /** Puts the cursor after the first character of some text on the screen. */
  async goTo(text: string): Promise<void> {
    await this.page.keyboard.press("Escape");
    const point = await this.text.evaluate((lines, wanted) => {
      for (const line of lines.querySelectorAll(".view-line")) {
        let offset = line.textContent.replaceAll("\u00a0", " ").indexOf(wanted);
        const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        while (offset >= 0 && walker.nextNode()) {
          const node = walker.currentNode as Text;
          if (offset < node.length) {
            const range = new Range();
            range.setStart(node, offset);
            range.setEnd(node, offset + 1);
            const box = range.getBoundingClientRect();
            return { x: box.right - 1, y: box.top + box.height / 2 };
          }
          offset -= node.length;
        }
      }
      throw new Error(`the editor does not show ${wanted}`);
    }, text);
    await this.page.mouse.click(point.x, point.y);
    await this.page.mouse.move(0, 0);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text, { delay: 60 });
  }

  /** Types. ✓LABEL✓ waits for that suggestion to come first and accepts it, ⏎ is Enter, → steps right, and ⇤ drops the indentation. */
  async play(script: string): Promise<void> {
    const keys: Record<string, string[]> = {
      "⏎": ["Escape", "Enter"],
      "→": ["Escape", "ArrowRight"],
      "⇤": ["Shift+Home", "Delete"],
    };
    for (const step of script.split(/(✓.*?✓|[⏎→⇤])/)) {
      if (step.startsWith("✓")) {
        await expect(this.suggestions.first()).toHaveText(step.slice(1, -1));
        await this.page.keyboard.press("Enter");
      } else if (step in keys) {
        for (const key of keys[step] ?? []) {
          await this.page.keyboard.press(key);
        }
      } else {
        await this.type(step);
      }
    }
  }

  /** Opens the hover of some text, again if a server was not ready, until it has the expected words. */
  async expectHover(text: string, expected: string): Promise<void> {
    await expect(async () => {
      await this.goTo(text);
      await this.page.keyboard.press("ControlOrMeta+k");
      await this.page.keyboard.press("ControlOrMeta+i");
      await expect(this.hover).toContainText(expected, { timeout: 5_000 });
    }).toPass({ timeout: 60_000 });
  }

  async applyFix(title: RegExp): Promise<void> {
    await this.page.keyboard.press("ControlOrMeta+.");
    await expect(this.page.locator(".action-widget .monaco-list-row.focused")).toHaveText(title);
    await this.photograph("fix");
    await this.page.keyboard.press("Enter");
  }

  /** Waits for a notification, and presses one of its buttons. */
  async followAdvice(message: string, button: string): Promise<void> {
    const advice = this.notifications.filter({ hasText: message });
    await expect(advice).toBeVisible();
    await this.photograph("advice");
    await advice.getByRole("button", { name: button }).click();
  }

  async photograph(name: string): Promise<void> {
    await this.page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: "disabled" });
  }
}
