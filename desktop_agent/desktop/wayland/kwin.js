// Runs inside KWin, after a line that sets `request`. Plasma 6 calls clients windows.
const plasma6 = Boolean(workspace.windowList);
const all = Array.from(plasma6 ? workspace.windowList() : workspace.clientList());
const id = (window) => String(window.internalId);
const box = (area) => [area.x, area.y, area.width, area.height].map(Math.round);

// Without its title bar and its shadow. Plasma 5 tells only a box with each.
function inner(window) {
  if (window.clientGeometry) return box(window.clientGeometry);
  const both = [window.frameGeometry, window.bufferGeometry];
  const x = Math.max(...both.map((area) => area.x));
  const y = Math.max(...both.map((area) => area.y));
  const width = Math.min(...both.map((area) => area.x + area.width)) - x;
  const height = Math.min(...both.map((area) => area.y + area.height)) - y;
  return box({ x, y, width, height });
}

function here(window) {
  if (window.onAllDesktops) return true;
  const current = workspace.currentDesktop;
  return plasma6 ? Array.from(window.desktops).includes(current) : window.desktop === current;
}

const wanted = all.find((window) => id(window) === request.activate);
if (wanted) workspace[plasma6 ? "activeWindow" : "activeClient"] = wanted;

const windows = all
  .filter((window) => (window.normalWindow || window.dialog) && !window.popupWindow)
  .sort((a, b) => b.stackingOrder - a.stackingOrder)
  .map((window) => ({
    id: id(window),
    title: window.caption.replace(/ <\d+>\u200e?$/, ""),
    app: String(window.resourceClass),
    box: inner(window),
    pid: window.pid,
    owner: window.transientFor ? id(window.transientFor) : null,
    dialog: window.dialog || Boolean(window.transientFor),
    modal: window.modal,
    active: window.active,
    hidden: window.minimized || !here(window),
  }));
const popups = all.filter((window) => window.popupWindow).map((popup) => box(popup.frameGeometry));
const report = JSON.stringify({ windows, popups, screen: box(workspace.virtualScreenGeometry) });
callDBus(request.service, request.path, "org.desktop_agent.KWin", "Report", report);
