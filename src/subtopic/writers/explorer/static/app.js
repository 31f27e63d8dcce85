// The start of the page that the server gives out.

import { fill, h } from "./dom.js";
import { failureBanner, progress, toasts, warningBanner } from "./notices.js";
import { createResults } from "./results.js";
import { catalogue } from "./server.js";
import { createSession } from "./session.js";
import { createStart } from "./start.js";

function begin(offered) {
  const session = createSession(update);
  const start = createStart(offered.sources, session.open, () => session.visit(null));
  const results = createResults(offered, session);
  const banners = h("div.banners");
  const activity = h("div.activity", { role: "status" });

  function update() {
    const { frame, busy, failure } = session.state;
    document.title = frame ? `${frame.name} · subtopic` : "subtopic";
    start.show(frame?.origin ?? null);
    start.page.setAttribute("aria-busy", Boolean(busy));
    results.update();
    fill(activity, busy && progress(busy, session.cancel));
    fill(
      banners,
      failure && failureBanner(failure, session.cancel),
      frame?.warnings.length > 0 && warningBanner(frame.warnings),
    );
  }

  fill(document.body, start.bar, banners, start.page, results.element, activity, toasts);
  session.followAddress();
}

catalogue().then(begin, (error) => {
  const failure = { heading: "The explorer couldn't start", error, retry: () => location.reload() };
  fill(document.body, h("div.banners", {}, failureBanner(failure)));
});
