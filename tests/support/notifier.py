"""Stands where a desktop's notification service does, and writes what it is told into a file."""

import asyncio
import sys
from pathlib import Path

from dbus_fast import Message
from dbus_fast.aio import MessageBus

LOG = Path(sys.argv[1])


def hear(message):
    if message.interface != "org.freedesktop.Notifications":
        return None
    with LOG.open("a") as log:
        if message.member == "Notify":
            print(message.body[4], file=log)
            return Message.new_method_return(message, "u", [7])
        print("closed", *message.body, file=log)
    return Message.new_method_return(message)


async def serve():
    bus = await MessageBus().connect()
    bus.add_message_handler(hear)
    await bus.request_name("org.freedesktop.Notifications")
    LOG.touch()
    await bus.wait_for_disconnect()


asyncio.run(serve())
