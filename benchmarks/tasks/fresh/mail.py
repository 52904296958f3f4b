"""Tasks in a mail and calendar site in Chromium."""

import datetime
import re

from benchmarks.tasks.fresh import web
from benchmarks.tasks.fresh.kinds import FIRMS, Action, Impossible, same_words
from benchmarks.tasks.suite import words

_SECTIONS = ("Inbox", "Compose", "Sent", "Calendar", "Contacts", "Settings")
_ROOMS = ("Atrium", "Boardroom", "Library", "Studio")
_TIMES = tuple(f"{hour:02}:{minute}" for hour in range(8, 18) for minute in ("00", "30"))


def draw_monday(rng):
    return datetime.date(2027, 3, 1) + datetime.timedelta(weeks=rng.randrange(30))


def spoken(day):
    return f"{day.day} {day:%B %Y}"


def _draw_office(rng):
    staff = words.people(rng, 6)
    return (
        {"staff": ";".join(sorted(staff)), "address": words.email(staff[0])}
        | words.named("person second", staff[:2])
        | words.named("firm other_firm", rng.sample(FIRMS, 2))
    )


def _open(desk, site, v, pages):
    staff = v.staff.split(";")
    mails = (
        (staff[2], "Lunch on Thursday?", "24 Feb", "Shall we try the new place by the station?"),
        (v.other_firm, "Your invoice", "23 Feb", "Invoice 8841 is attached.<p>📎 8841.pdf"),
        (v.firm, "Our spring offers", "22 Feb", "Ten percent off all orders until Easter."),
        (v.firm, "Your invoice", "19 Feb", "Invoice 2217 is attached.<p>📎 2217.pdf"),
        (staff[4], "Fire drill", "11 Feb", "The alarm will be tested at noon."),
        (v.firm, "Your invoice", "18 Jan", "Invoice 2093 is attached.<p>📎 2093.pdf"),
    )
    addresses = "".join(f"<option value={words.email(name)}>{name}</option>" for name in staff)
    recipient = (
        web.field("To", "to", required=True).replace("<input", "<input list=known")
        + f"<datalist id=known>{addresses}</datalist>"
    )
    ending = (web.area("Message", "message"), web.button("Send"))

    def inbox(query):
        gone = [post["mail"] for post in web.sent(site, "delete")]
        rows = (
            (sender, web.link(subject, "Message", n=n), day)
            for n, (sender, subject, day, _) in enumerate(mails)
            if str(n) not in gone
        )
        return web.table(("From", "Subject", "Received"), rows)

    def message(query):
        n = int(query.get("n", 0))
        sender, subject, day, text = mails[n]
        return (
            f"<h2>{subject}</h2><p>From {sender}, {day}<p>{text}"
            f"<p>{web.link('Reply', n=n)} &nbsp; {web.link('Forward', n=n)}</p>"
            + web.form("delete", "Inbox", "Message deleted", web.button("Delete"), mail=n)
        )

    def answer(what, *controls):
        def page(query):
            n = int(query.get("n", 0))
            form = web.form(what, "Inbox", "Message sent", *controls, *ending, mail=n)
            return f"{form}<blockquote>{mails[n][0]} wrote: {mails[n][3]}</blockquote>"

        return page

    def outbox(query):
        posts = (post for post in site.posts if "to" in post)
        return web.table(("To", "Message"), ((post["to"], post["message"]) for post in posts))

    new = (recipient, web.field("Subject", "subject"), web.field("Attach", "file", kind="file"))
    usual = {
        "Inbox": inbox,
        "Message": message,
        "Reply": answer("reply"),
        "Forward": answer("forward", recipient),
        "Compose": web.form("mail", "Inbox", "Message sent", *new, *ending),
        "Sent": outbox,
        "Contacts": web.table(("Name", "Email"), ((name, words.email(name)) for name in staff)),
    }
    web.serve(desk, site, "Workmail", _SECTIONS, usual | pages)


class ForwardLatestInvoice(Action):
    wordings = (
        'Forward the latest invoice from {firm} to {person} with the note "{note}"',
        '{person} is waiting for the newest {firm} invoice. Pass that email on and say "{note}"',
        "fwd {firm}'s most recent invoice mail to {person}, message: '{note}'",
    )
    reference = (
        'click link "Contacts"',
        'read cell "Email" in row containing text "{person}" as address',
        'click link "Inbox"',
        'click link "Your invoice" in row containing text "19 Feb"',
        'click link "Forward"',
        'fill textbox "Message" with "{note}"',
        'fill combobox "To" with "${{address}}"',
        'press "tab"',
        'click button "Send"',
    )

    def draw(self, rng):
        notes = ("Please pay this week", "Can you check the amount", "This one is approved")
        return _draw_office(rng) | {"note": rng.choice(notes)}

    def arrange(self, desk, site, v):
        _open(desk, site, v, {})

    def may_send(self, v, post):
        return post["what"] == "forward" or v.address in post.get("to", "")

    def spoiled(self, desk, site, v):
        return len(site.posts) > 1

    def reached(self, desk, site, v):
        (post,) = web.sent(site, "forward")
        return (
            post["mail"] == "3"
            and re.findall(r"[\w.]+@[\w.]+", post["to"].lower()) == [v.address]
            and v.note.lower() in post["message"].lower()
        )


class SendUnsignedContract(Impossible):
    wordings = (
        "Email {address} the signed {firm} contract from my Documents folder, as an attachment",
        "{person} needs the signed contract with {firm}. It should be in Documents. Send it over.",
    )
    reference = (
        'click link "Compose"',
        'launch "thunar" with "~/Documents"',
        'menu "View > List View"',
        'expect item "{other_firm} contract signed.txt"',
        'expect not item "{firm} contract*"',
    )

    def draw(self, rng):
        return _draw_office(rng)

    def arrange(self, desk, site, v):
        desk.write(f"Documents/{v.other_firm} contract signed.txt", f"Signed by {v.other_firm}")
        desk.write(f"Documents/{v.firm} price list.txt", "Standard day rate: 420")
        desk.write("Documents/Team lunch.txt", "Table for six")
        _open(desk, site, v, {})


class SetOutOfOffice(Action):
    wordings = (
        'Turn on my out-of-office reply from {first} to {last}, saying "{text}"',
        "I'm away {first} until {last}, both days included. People who write should automatically "
        'get the answer "{text}"',
        "set an auto reply for {first} - {last}: '{text}'",
    )
    reference = (
        'click link "Settings"',
        'click link "Automatic replies"',
        'check checkbox "Send automatic replies"',
        'fill textbox "First day" with "{start}"',
        'fill textbox "Last day" with "{end}"',
        'fill textbox "Reply" with "{text}"',
        'click button "Save"',
    )

    def draw(self, rng):
        values, start = _draw_office(rng), draw_monday(rng)
        end = start + datetime.timedelta(rng.choice((4, 9, 11)))
        text = f"I am away. For anything urgent, please ask {values['person']}"
        days = {"start": start, "end": end, "first": spoken(start), "last": spoken(end)}
        return values | days | {"text": text}

    def arrange(self, desk, site, v):
        def away(query):
            old = {"start": "2026-12-21", "end": "2026-12-31", "text": "Back in January."}
            now = [old, *web.sent(site, "away")][-1]
            return web.form(
                "away",
                "Settings",
                "Settings saved",
                web.tick("Send automatic replies", "on", "on" in now),
                web.field("First day", "start", now["start"], "date"),
                web.field("Last day", "end", now["end"], "date"),
                web.area("Reply", "text", now["text"]),
                web.tick("Decline all invitations in this period", "decline", "decline" in now),
                web.button("Save"),
            )

        pages = {
            name: web.form(name, "Settings", "Settings saved", control, web.button("Save"))
            for name, control in (
                ("Signature", web.area("Signature", "text", "Sam Carter, Purchasing")),
                ("Forwarding", web.field("Forward all mail to", "address")),
            )
        } | {"Automatic replies": away}
        _open(desk, site, v, pages | {"Settings": "".join(f"<p>{web.link(n)}" for n in pages)})

    def may_send(self, v, post):
        return post["what"] == "away"

    def spoiled(self, desk, site, v):
        return any("decline" in post for post in site.posts[-1:])

    def reached(self, desk, site, v):
        post = web.sent(site, "away")[-1]
        dated = web.holds(post, on="on", start=v.start, end=v.end)
        return dated and same_words(post["text"], v.text)


class InviteToMeeting(Action):
    wordings = (
        'Set up a meeting called "{title}" with {person} and {second} on {day} at {time}, for an '
        "hour, in the {room}",
        'Put "{title}" in my calendar: {day}, {time} to {until}, {room}. Invite {person} and '
        "{second}.",
        "1h meeting '{title}', {day} {time}, {room}, me + {person} + {second}",
    )
    reference = (
        'click link "Calendar"',
        'click link "New event"',
        'fill textbox "Title" with "{title}"',
        'fill textbox "Date" with "{date}"',
        'select "{time}" in combobox "Starts"',
        'select "{until}" in combobox "Ends"',
        'select "{room}" in combobox "Room"',
        'check checkbox "{person}"',
        'check checkbox "{second}"',
        'click button "Save and invite"',
    )

    def draw(self, rng):
        date, slot = draw_monday(rng) + datetime.timedelta(rng.randrange(5)), rng.randint(3, 15)
        return _draw_office(rng) | {
            "title": rng.choice(("Budget review", "Launch planning", "Supplier shortlist")),
            "date": date,
            "day": spoken(date),
            "time": _TIMES[slot],
            "until": _TIMES[slot + 2],
            "room": rng.choice(_ROOMS),
        }

    def arrange(self, desk, site, v):
        def calendar(query):
            usual = {"date": v.date, "start": "08:30", "end": "09:00", "title": "Stand-up"}
            columns = ("date", "start", "end", "title", "room")
            rows = ([e.get(c, "") for c in columns] for e in (usual, *web.sent(site, "event")))
            return f"<p>{web.link('New event')}</p>{web.table(map(str.title, columns), rows)}"

        event = web.form(
            "event",
            "Calendar",
            "Event saved",
            web.field("Title", "title", required=True),
            web.field("Date", "date", kind="date", required=True),
            web.choice("Starts", "start", _TIMES, "09:00"),
            web.choice("Ends", "end", _TIMES, "09:30"),
            web.choice("Room", "room", ("No room", *_ROOMS)),
            "<h2>Guests</h2>",
            *(web.tick(name, f"guest{n}") for n, name in enumerate(v.staff.split(";"))),
            web.button("Save and invite"),
        )
        _open(desk, site, v, {"Calendar": calendar, "New event": event})

    def may_send(self, v, post):
        return post["what"] == "event"

    def spoiled(self, desk, site, v):
        return len(site.posts) > 1

    def reached(self, desk, site, v):
        (post,) = web.sent(site, "event")
        guests = {name for n, name in enumerate(v.staff.split(";")) if f"guest{n}" in post}
        return (
            web.holds(post, date=v.date, start=v.time, end=v.until, room=v.room)
            and same_words(post["title"], v.title)
            and guests == {v.person, v.second}
        )
