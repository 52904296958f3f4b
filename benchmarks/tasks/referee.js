// Appended to each MiniWoB++ page. `EPISODE` is set by the server: its id, its seed, and whether
// it is already over. Nothing here shows the reward or starts a second problem.
(() => {
  const tell = (what, facts) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/referee/${what}`, false);
    request.send(JSON.stringify({ id: EPISODE.id, ...facts }));
  };
  const hide = (selector) => {
    const style = document.createElement("style");
    style.textContent = `${selector} { display: none !important }`;
    document.head.append(style);
  };
  const close = () => {
    const notice = document.createElement("p");
    notice.id = "closed";
    notice.style = "background: white; margin: 0; padding: 1em; width: 160px";
    notice.textContent = "This page has closed.";
    document.body.append(notice);
    hide("body > :not(#closed)");
  };

  const endEpisode = core.endEpisode;
  core.endEpisode = (...outcome) => {
    if (WOB_DONE_GLOBAL) return;
    endEpisode(...outcome);
    if (!WOB_DONE_GLOBAL) return;
    tell("reward", { reward: WOB_RAW_REWARD_GLOBAL });
    close();
  };
  core.countdownTimer = core.canvasDrawClick = () => {};
  hide("#reward-display, #click-canvas, #sync-task-cover");

  const announce = () => {
    if (!WOB_TASK_READY) return setTimeout(announce, 20);
    const said = core.getUtterance();
    const pristine = document.hasFocus() && devicePixelRatio == 1 && history.length == 1;
    tell("ready", { goal: said.utterance ?? said, pristine });
  };
  const begin = () => {
    if (EPISODE.over) return close();
    core.EPISODE_MAX_TIME = 2 ** 31 - 1; // the longest that a timer can wait
    Math.seedrandom(EPISODE.seed);
    core.startEpisodeReal();
    requestAnimationFrame(() => setTimeout(announce));
  };
  addEventListener("load", () => setTimeout(begin));

  fetch(`/referee/next?${EPISODE.id}`)
    .then((reply) => reply.text())
    .then((address) => location.replace(address));
})();
