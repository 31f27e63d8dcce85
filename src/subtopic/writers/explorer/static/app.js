// The start of the page that the server gives out.

import { askReading } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { sheetsOf, warningsOf } from "./frames.js";
import { tool } from "./icons.js";
import { failureBanner, progress, toasts, warningBanner } from "./notices.js";
import { inCaptions } from "./options.js";
import { createResults } from "./results.js";
import { catalogue } from "./server.js";
import { createSession } from "./session.js";
import { createStart } from "./start.js";

function begin(offered) {
  const session = createSession(update);
  const start = createStart(offered.sources, session.open, () => session.visit(null));
  const results = createResults(offered, session, readAgain);
  const banners = h("div.banners");
  const activity = h("div.activity", { role: "status" });

  async function readAgain(origin) {
    const reading = await askReading(origin, await sheetsOf(origin.file));
    if (reading) session.open({ ...origin, reading });
  }

  function readingButton(origin) {
    return origin?.file && h("button", { onclick: () => readAgain(origin) }, "Choose how to read it");
  }

  function failed({ heading, advice, error, retry, origin }) {
    return failureBanner(
      { heading, message: inCaptions(offered, error.message), advice: error.advice ?? advice },
      error.passing ? h("button", { onclick: retry }, "Try again") : readingButton(origin),
      tool("close", "Dismiss", session.cancel),
    );
  }

  function update() {
    const { frame, busy, failure } = session.state;
    document.title = frame ? `${frame.name} · subtopic` : "subtopic";
    start.show(frame?.origin ?? null);
    start.page.setAttribute("aria-busy", Boolean(busy));
    results.update();
    fill(activity, busy && progress(busy, session.cancel));
    const warnings = frame ? warningsOf(frame) : [];
    fill(
      banners,
      failure && failed(failure),
      warnings.length > 0 && warningBanner(warnings, readingButton(frame.origin)),
    );
    if (failure) banners.firstChild.scrollIntoView({ block: "nearest" });
  }

  fill(document.body, start.bar, banners, start.page, results.element, activity, toasts);
  session.followAddress();
}

catalogue().then(begin, ({ message, advice }) => {
  const again = h("button", { onclick: () => location.reload() }, "Try again");
  fill(document.body, h("main", {}, failureBanner({ heading: "The explorer couldn't start", message, advice }, again)));
});
