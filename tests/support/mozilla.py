"""Profiles for Firefox and Thunderbird that reach nothing but a test's own servers."""

import json

from tests.support.entries import add_entry

_QUIET = {
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.forceResolve": "127.0.0.1",
    "network.dns.disablePrefetch": True,
    "network.dns.native_https_query": False,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.manage-offline-status": False,
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.shutdownPingSender.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "termsofuse.bypassNotification": True,
}
_FIREFOX = {
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "browser.newtabpage.enabled": False,
    "browser.search.suggest.enabled": False,
}
_THUNDERBIRD = {
    "mail.shell.checkDefaultClient": False,
    "mail.rights.override": True,
    "mail.inappnotifications.enabled": False,
    "mailnews.start_page.enabled": False,
    "mailnews.start_page_override.mstone": "ignore",
    "mail.accountmanager.accounts": "account1",
    "mail.accountmanager.defaultaccount": "account1",
    "mail.accountmanager.localfoldersserver": "server1",
    "mail.account.account1.server": "server1",
    "mail.account.account1.identities": "id1",
    "mail.server.server1.type": "none",
    "mail.server.server1.hostname": "Local Folders",
    "mail.server.server1.userName": "nobody",
    "mail.identity.id1.useremail": "me@example.org",
    "mail.identity.id1.valid": True,
    "mail.identity.id1.smtpServer": "smtp1",
    "mail.smtpservers": "smtp1",
    "mail.smtpserver.smtp1.hostname": "127.0.0.1",
    "mail.smtpserver.smtp1.authMethod": 1,
}


def firefox(home, proxy_port):
    return _profile(home, "firefox-esr", proxy_port, _FIREFOX)


def thunderbird(home, proxy_port, smtp_port):
    settings = _THUNDERBIRD | {"mail.smtpserver.smtp1.port": smtp_port}
    return _profile(home, "thunderbird", proxy_port, settings)


def _profile(home, program, proxy_port, settings):
    """Makes `launch` start the program with a new profile, and gives that profile's folder.
    Whatever is not meant for loopback goes to the proxy's port, and no further."""
    settings = _QUIET | settings
    for scheme in ("http", "ssl"):
        settings[f"network.proxy.{scheme}"] = "127.0.0.1"
        settings[f"network.proxy.{scheme}_port"] = proxy_port
    folder = home / f"{program}-profile"
    folder.mkdir(exist_ok=True)
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines))
    add_entry(home, program, f"{program} --profile {folder}")
    return folder
